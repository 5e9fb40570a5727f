//! The settings with which a roster is read.

use std::fmt;

use abe_policy::Attributes;
use abe_policy::scheme::show;
use encoding_rs::{Encoding, UTF_8};

use crate::id::fold;
use crate::limits::MAX_FILE_LEN;
use crate::{DateOrder, Error, Result, Roster, Take, Type, people, table};

type Verdict = std::result::Result<(), String>;
type Check<T> = Box<dyn Fn(&T) -> Verdict + Send + Sync>;

/// Reads rosters. Columns are found by their headings, whatever their letter case and spacing.
pub struct Reader {
    pub(crate) id: String,
    pub(crate) takes: Vec<Take>,
    pub(crate) address: Option<(String, Check<str>)>,
    pub(crate) check: Check<Attributes>,
    pub(crate) date_order: Option<DateOrder>,
    pub(crate) list_separators: Option<String>,
    encoding: &'static Encoding,
    sheet: Option<String>,
}

impl Reader {
    /// A reader that tells people apart by this column.
    pub fn new(id_column: &str) -> Self {
        Self {
            id: id_column.into(),
            takes: Vec::new(),
            address: None,
            check: Box::new(|_| Ok(())),
            date_order: None,
            list_separators: None,
            encoding: UTF_8,
            sheet: None,
        }
    }

    /// Adds a column to the keys. Two columns can have one name only if both are sets.
    pub fn take(mut self, take: Take) -> Result<Self> {
        for other in &self.takes {
            if let (Some(name), Some(earlier)) = (&take.name, &other.name)
                && fold(name) == fold(earlier)
                && (name != earlier || [take.of, other.of] != [Type::Set; 2])
            {
                return Err(Error::new(format!(
                    "two columns are taken as {}: rename one, or take both as sets of one name",
                    show(name)
                )));
            }
        }
        self.takes.push(take);
        Ok(self)
    }

    /// Also reads a column that says where each key goes, and enters no key. An empty cell is a
    /// problem, and so is one that `check` refuses, with its message.
    #[must_use]
    pub fn address(
        mut self,
        column: &str,
        check: impl Fn(&str) -> Verdict + Send + Sync + 'static,
    ) -> Self {
        self.address = Some((column.into(), Box::new(check)));
        self
    }

    /// Makes a problem of whatever `check` refuses, such as attributes outside a schema. It is given
    /// those of each cell, and then those of the whole row.
    #[must_use]
    pub fn check(mut self, check: impl Fn(&Attributes) -> Verdict + Send + Sync + 'static) -> Self {
        self.check = Box::new(check);
        self
    }

    /// The encoding of text that has no byte-order mark, by its WHATWG label, such as
    /// `windows-1252`. The default is UTF-8.
    pub fn encoding(mut self, label: &str) -> Result<Self> {
        self.encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::new(format!(
                "{} is not an encoding: write a label such as windows-1252, shift_jis or utf-16le",
                show(label)
            ))
        })?;
        Ok(self)
    }

    /// The sheet of a workbook. The default is the only visible one that has the columns.
    #[must_use]
    pub fn sheet(mut self, name: &str) -> Self {
        self.sheet = Some(name.into());
        self
    }

    /// How to read `03/04/2027`. Without it, a date that has two readings is a problem.
    #[must_use]
    pub fn date_order(mut self, order: DateOrder) -> Self {
        self.date_order = Some(order);
        self
    }

    /// The characters that separate the items of a list, as a line break always does. Without it a
    /// semicolon does, and a comma or `|` in a list is a problem.
    #[must_use]
    pub fn list_separators(mut self, characters: &str) -> Self {
        self.list_separators = Some(characters.into());
        self
    }

    /// Reads a whole CSV, TSV or xlsx file, and gives its people or every problem with them.
    pub fn read(&self, contents: &[u8]) -> Result<Roster> {
        if contents.len() > MAX_FILE_LEN {
            return Err(table::too_large("the file"));
        }
        let mut headings = vec![self.id.as_str()];
        headings.extend(self.takes.iter().map(|it| it.column.as_str()));
        headings.extend(self.address.iter().map(|it| it.0.as_str()));
        let table = match contents {
            [b'P', b'K', 3, 4, ..] => table::workbook(contents, &headings, self.sheet.as_deref())?,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                let message = "this is an xls file, or a workbook with a password: \
                               save it as xlsx or CSV, with no password";
                return Err(Error::new(message));
            }
            _ if self.sheet.is_some() => {
                return Err(Error::new("a sheet was named, but this is not a workbook"));
            }
            _ => table::text(contents, &headings, self.encoding)?,
        };
        people::read(self, table)
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("id", &self.id)
            .field("takes", &self.takes)
            .finish_non_exhaustive()
    }
}
