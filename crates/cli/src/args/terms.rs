//! The arguments that give policies, attributes and names.

use std::path::PathBuf;

use clap::Args;

// Which of these a key or a file takes depends on its scheme.
#[derive(Args)]
#[group(required = true, multiple = true)]
pub struct TermsSource {
    /// A policy, such as 'doctor and (cardiology or oncology)'; in fabeo-kp it goes in the key
    #[arg(long, value_name = "TEXT")]
    #[arg(conflicts_with_all = ["policy_file", "attribute", "attributes_file", "name"])]
    pub policy: Option<String>,
    /// A file that holds the policy
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["attribute", "attributes_file", "name"])]
    pub policy_file: Option<PathBuf>,
    /// One attribute; repeat it for more. In fabeo-kp they go in the file
    #[arg(long, value_name = "ATTRIBUTE")]
    pub attribute: Vec<String>,
    /// A file of attributes, to which any others are added
    #[arg(long, value_name = "FILE")]
    pub attributes_file: Option<PathBuf>,
    /// In bf-ibe and cha-cheon, the identity, such as alice@example.org; it is compared exactly
    #[arg(long, value_name = "NAME")]
    #[arg(conflicts_with_all = ["attribute", "attributes_file"])]
    pub name: Option<String>,
}

impl TermsSource {
    pub fn is_given(&self) -> bool {
        let files = self.policy_file.as_ref().or(self.attributes_file.as_ref());
        self.policy.is_some()
            || self.name.is_some()
            || files.is_some()
            || !self.attribute.is_empty()
    }
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct PolicySource {
    /// Who may decrypt, such as 'doctor and (cardiology or oncology)'
    #[arg(long, value_name = "TEXT")]
    pub policy: Option<String>,
    /// A file that holds the policy
    #[arg(long, value_name = "FILE")]
    pub policy_file: Option<PathBuf>,
}

impl PolicySource {
    pub fn text(policy: &str) -> Self {
        Self {
            policy: Some(policy.into()),
            policy_file: None,
        }
    }
}

#[derive(Args)]
#[group(required = true, multiple = true)]
pub struct AttributeSource {
    /// A file of attributes, to which any arguments are added
    #[arg(long, value_name = "FILE")]
    pub attributes_file: Option<PathBuf>,
    /// One attribute an argument, such as doctor, dept=cardiology or level=5
    #[arg(value_name = "ATTRIBUTE")]
    pub attributes: Vec<String>,
}

#[derive(Args, Clone, Copy)]
pub struct Warnings {
    /// Make any warning about a policy, attributes or a name an error, and write nothing
    #[arg(long)]
    pub strict: bool,
}
