//! `encrypt --lines`.

use neonpair_any::{Sender, SysRng};

use super::each::{Verdict, each_line};
use super::{MAX_ENCODED_LEN, MAX_PLAIN_LEN, encode};
use crate::failure::{About, Failure, Result, Status};
use crate::input::Input;
use crate::output::Output;

/// Starts a channel, and seals each line in it, with every byte but the line feed.
pub fn seal(sender: &Sender, aad: &[u8], input: &Input, output: &Output) -> Result<Verdict> {
    let (channel, capsule) = sender.channel(&mut SysRng)?;
    let (mut first, mut sealed) = (Vec::new(), Vec::new());
    encode(&capsule, &mut first);
    if first.len() > MAX_ENCODED_LEN {
        let message = format!(
            "the capsule would be a line of {} bytes, and the limit is {MAX_ENCODED_LEN}",
            first.len()
        );
        return Err(Failure::new(Status::Usage, message));
    }
    let from = (input, &input.file, MAX_PLAIN_LEN);
    each_line(from, (output, &first), |number, line, sink| {
        // A line feed is two bytes there, and a cut after the first would spoil every line.
        if number == 1 && matches!(line, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            let message = "this is UTF-16, which cannot be cut into lines; save it as UTF-8";
            return Err(Failure::new(Status::Trouble, message)).about(&input.name);
        }
        encode(&channel.seal(line, aad, &mut SysRng)?, &mut sealed);
        sink.write_all(&sealed)?;
        Ok(Ok(()))
    })
}
