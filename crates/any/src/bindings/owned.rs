//! Senders and recipients that keep their keys alive, for languages with no borrowing.

use std::io::{Read, Write};
use std::sync::Arc;

use self_cell::self_cell;

use super::{Failure, Result};
use crate::{
    MasterKey, PublicKey, Recipient, Sender, SysRng, TableSize, Terms, Unlocked, UserKey, Verifier,
};

/// What a sender borrows from.
enum Source {
    Key(Arc<PublicKey>),
    Senders(Vec<OwnedSender>),
}

self_cell! {
    struct SenderCell {
        owner: Source,
        #[covariant]
        dependent: Sender,
    }
}

/// A [`Sender`]. It never changes: each option gives a new one. Clones cost little.
#[derive(Clone)]
pub struct OwnedSender(Arc<SenderCell>);

impl OwnedSender {
    /// [`PublicKey::sender`].
    pub fn new(public: Arc<PublicKey>, terms: &Terms) -> Result<Self> {
        Self::build(Source::Key(public), |source| match source {
            Source::Key(public) => public.sender(terms),
            Source::Senders(_) => unreachable!("the source is a key"),
        })
    }

    /// The sender itself, for encrypting, streams, channels, the KEM and lengths.
    pub fn get(&self) -> &Sender<'_> {
        self.0.borrow_dependent()
    }

    /// [`Sender::also`].
    pub fn also(&self, other: &Self) -> Result<Self> {
        Self::derive(&[self, other], |sender| Ok(sender))
    }

    /// [`Sender::shared`].
    pub fn shared(&self) -> Result<Self> {
        Self::derive(&[self], |sender| sender.shared(&mut SysRng))
    }

    /// [`Sender::signed_by`].
    pub fn signed_by(&self, signer: crate::Signer) -> Result<Self> {
        Self::derive(&[self], |sender| Ok(sender.signed_by(signer)))
    }

    /// Gives the file in `input`, which `recipient` opens, this sender's readers in place of that one's.
    pub fn rewrap(
        &self,
        recipient: &OwnedRecipient,
        (input, output): (impl Read, impl Write),
        aad: &[u8],
        options: &Rewrapping,
    ) -> Result<()> {
        let file = options.apply(recipient.get().unlock_stream(input, aad)?);
        Ok(self.get().rewrap_stream(file, output, &mut SysRng)?)
    }

    /// A sender for the readers of all the parts, with a change.
    fn derive(
        parts: &[&Self],
        change: impl FnOnce(Sender) -> crate::Result<Sender>,
    ) -> Result<Self> {
        let parts = parts.iter().copied().cloned().collect();
        Self::build(Source::Senders(parts), |source| {
            let Source::Senders(parts) = source else {
                unreachable!("the source is senders");
            };
            let all = parts.iter().map(|it| it.get().clone()).reduce(Sender::also);
            change(all.expect("there is a part"))
        })
    }

    fn build(source: Source, make: impl FnOnce(&Source) -> crate::Result<Sender>) -> Result<Self> {
        Ok(Self(Arc::new(SenderCell::try_new(source, make)?)))
    }
}

/// The options of [`OwnedSender::rewrap`]. By default a file keeps its contents and its other readers.
#[derive(Clone, Debug, Default)]
pub struct Rewrapping {
    /// [`Unlocked::refresh`].
    pub fresh: bool,
    /// The authorities whose further readers are dropped.
    pub drop: Vec<crate::Fingerprint>,
}

impl Rewrapping {
    /// The authorities are fingerprints, of 64 digits each.
    pub fn new(fresh: bool, drop: &[impl AsRef<str>]) -> Result<Self> {
        let parse = |text: &_| {
            AsRef::<str>::as_ref(text)
                .parse()
                .map_err(Failure::argument)
        };
        let drop = drop.iter().map(parse).collect::<Result<_>>()?;
        Ok(Self { fresh, drop })
    }

    fn apply<'a>(&self, mut file: Unlocked<'a>) -> Unlocked<'a> {
        file.retain(|readers| !self.drop.contains(&readers.authority));
        if self.fresh {
            file.refresh();
        }
        file
    }
}

self_cell! {
    struct RecipientCell {
        owner: Vec<Arc<UserKey>>,
        #[covariant]
        dependent: Recipient,
    }
}

/// A [`Recipient`]. Clones share it, and with it the capsules that it remembers.
#[derive(Clone)]
pub struct OwnedRecipient(Arc<RecipientCell>);

impl OwnedRecipient {
    /// One that tries each key in turn and, given a verifier, takes only signed files.
    pub fn new(keys: Vec<Arc<UserKey>>, verifier: Option<Verifier>) -> Result<Self> {
        let cell = RecipientCell::try_new(keys, |keys| -> Result<_> {
            let all = keys.iter().map(|key| key.recipient()).reduce(Recipient::or);
            let all = all.ok_or_else(|| Failure::argument("a recipient needs at least one key"))?;
            Ok(match verifier {
                Some(verifier) => all.signed_by(verifier),
                None => all,
            })
        });
        Ok(Self(Arc::new(cell?)))
    }

    /// The recipient itself, for decrypting, streams, ranges, channels and the KEM.
    pub fn get(&self) -> &Recipient<'_> {
        self.0.borrow_dependent()
    }
}

/// A prepared copy. The other keys are cloned and then prepared.
pub fn prepared_master_key(key: &MasterKey, expected: &[Terms]) -> Result<MasterKey> {
    let mut copy = MasterKey::from_bytes(&key.to_bytes())?;
    copy.prepare(TableSize::default(), expected)?;
    Ok(copy)
}
