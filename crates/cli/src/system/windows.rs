//! Windows. `unix.rs` describes the items that the two share.

use std::ffi::c_void;
use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Seek, Write};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrInvalid, OwnedHandle};
use std::path::{self, Component, Path, PathBuf, Prefix};
use std::ptr::{null, null_mut};
use std::thread;
use std::time::{Duration, SystemTime};

use tempfile::{NamedTempFile, TempPath};
use windows_sys::Win32::Foundation::{self as base, GENERIC_ALL, GENERIC_READ, GENERIC_WRITE};
use windows_sys::Win32::Security::{self as security, Authorization as acl};
use windows_sys::Win32::Storage::FileSystem as files;
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};
use windows_sys::core::BOOL;

use super::{Access, Kind, Metadata, TEMPORARY_PREFIX, directory_of, temporary};

pub const HOW_TO_HIDE: &str = "the Security tab of its properties shows who, and can remove them";
pub const INSTEAD_OF_DASH: &str = r"write .\- for the file, or rename it";

/// SYSTEM, the administrators and a file's owner, who can read it whatever it says.
const TRUSTED: [&str; 4] = ["S-1-5-18", "S-1-5-32-544", "S-1-3-0", "S-1-3-4"];
/// From 1601 to 1970, in the system's units of 100 ns.
const UNIX_EPOCH: i64 = 116_444_736_000_000_000;

impl Metadata {
    pub fn of(file: &File) -> io::Result<Self> {
        // A whole disk answers none of the questions about files.
        Ok(Self::identify(file).unwrap_or(Self::device(Kind::Disk)))
    }

    fn identify(file: &File) -> io::Result<Self> {
        if !is_on_disk(file) {
            return Ok(Self::device(Kind::Other));
        }
        let (mut id, mut times) = <(files::FILE_ID_INFO, files::FILE_BASIC_INFO)>::default();
        // SAFETY: each class goes with its own structure.
        let has_long_id = unsafe {
            // Without it, the time of the last write serves.
            let _ = query(file, files::FileBasicInfo, &mut times);
            query(file, files::FileIdInfo, &mut id).is_ok()
        };
        // ReFS needs 128 bits, and FAT has only 64.
        let identity = if has_long_id {
            let number = u128::from_le_bytes(id.FileId.Identifier);
            (id.VolumeSerialNumber, number)
        } else {
            let short = winapi_util::file::information(file)?;
            (short.volume_serial_number(), short.file_index().into())
        };
        let ticks = times.ChangeTime.saturating_sub(UNIX_EPOCH).max(0) as u64;
        let changed = SystemTime::UNIX_EPOCH + Duration::from_nanos(ticks.saturating_mul(100));
        Ok(Self::new(&file.metadata()?, identity, changed))
    }

    pub fn at(path: &Path) -> io::Result<Self> {
        Self::look_up(path, 0)
    }

    pub fn unfollowed(path: &Path) -> io::Result<Self> {
        Self::look_up(path, files::FILE_FLAG_OPEN_REPARSE_POINT)
    }

    fn look_up(path: &Path, flags: u32) -> io::Result<Self> {
        match device_name(path) {
            Some(name) if is_stream(&name) => Ok(Self::device(Kind::Other)),
            Some(_) => Ok(Self::device(Kind::Disk)),
            None => Self::identify(&open_to_ask(path, files::FILE_READ_ATTRIBUTES, flags)?),
        }
    }

    fn device(kind: Kind) -> Self {
        Self {
            kind,
            identity: None,
            len: 0,
            modified: None,
            changed: SystemTime::UNIX_EPOCH,
        }
    }
}

/// # Safety
/// `T` must be the structure of `class`.
unsafe fn query<T>(file: &File, class: i32, into: &mut T) -> io::Result<()> {
    let (handle, into, len) = (file.as_raw_handle(), &raw mut *into, size_of::<T>() as u32);
    // SAFETY: the handle is open, and `into` has `len` bytes.
    check(unsafe { files::GetFileInformationByHandleEx(handle, class, into.cast(), len) })
}

/// Opens a file or a directory, but not its contents.
fn open_to_ask(path: &Path, rights: u32, flags: u32) -> io::Result<File> {
    let flags = flags | files::FILE_FLAG_BACKUP_SEMANTICS;
    File::options()
        .access_mode(rights)
        .custom_flags(flags)
        .open(path)
}

fn is_on_disk(file: &File) -> bool {
    winapi_util::file::typ(file).is_ok_and(|it| it.is_disk())
}

/// The device that a path such as `NUL` or `dir\con` leads to, in capitals. Nothing is opened, since
/// that would use up a pipe's connection.
fn device_name(path: &Path) -> Option<String> {
    let full = path::absolute(path).ok()?;
    let mut parts = full.components();
    let Component::Prefix(prefix) = parts.next()? else {
        return None;
    };
    let is_bare = parts.all(|it| it == Component::RootDir);
    let name = match prefix.kind() {
        Prefix::DeviceNS(name) | Prefix::Verbatim(name) if is_bare && !ends_in_root(&full) => name,
        Prefix::DeviceNS(name) | Prefix::Verbatim(name) | Prefix::UNC(_, name) => {
            Some(name).filter(|it| it.eq_ignore_ascii_case("pipe"))?
        }
        _ => return None,
    };
    Some(name.to_string_lossy().to_ascii_uppercase())
}

/// `\\.\C:` is a disk, and `\\.\C:\` is its top folder.
fn ends_in_root(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(b"\\")
}

fn is_stream(device: &str) -> bool {
    let family = device.trim_end_matches(char::is_numeric);
    matches!(
        family,
        "NUL" | "CON" | "CONIN$" | "CONOUT$" | "AUX" | "PRN" | "COM" | "LPT" | "PIPE"
    )
}

pub fn duplicate(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

pub fn open_to_read(path: &Path) -> io::Result<File> {
    File::open(path).map_err(|error| explain(error, path))
}

pub fn open_stream(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    match device_name(path).as_deref() {
        // A console is recognised only through a handle that may read.
        Some("CON" | "CONOUT$") => options.read(true).write(true).open("CONOUT$"),
        _ => options
            .write(true)
            .open(path)
            .map_err(|it| explain(it, path)),
    }
}

/// Of a directory, the system says only that access is denied.
fn explain(error: io::Error, path: &Path) -> io::Error {
    match path.is_dir() {
        true => ErrorKind::IsADirectory.into(),
        false => error,
    }
}

pub fn write_all(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    // A console reads bytes in its own code page. `Stdout` gives it UTF-16.
    if !is_on_disk(file) && file.is_terminal() && io::stdout().is_terminal() {
        let mut console = io::stdout().lock();
        return console.write_all(bytes).and_then(|()| console.flush());
    }
    file.write_all(bytes)
}

pub fn position(mut file: &File) -> io::Result<u64> {
    // Seeking in a pipe succeeds, and does nothing.
    match is_on_disk(file) {
        true => file.stream_position(),
        false => Err(ErrorKind::NotSeekable.into()),
    }
}

/// Memory that the system allocated for a result.
struct Local(*mut c_void);

impl Drop for Local {
    fn drop(&mut self) {
        // SAFETY: the pointer is null, or came from `LocalAlloc` and has no other owner.
        unsafe { base::LocalFree(self.0) };
    }
}

/// # Safety
/// `sid` must point to a security identifier.
unsafe fn sid_text(sid: security::PSID) -> io::Result<String> {
    let mut text = null_mut();
    // SAFETY: on success, `text` is a string that ends in a zero, and is ours to free.
    unsafe {
        check(acl::ConvertSidToStringSidW(sid, &mut text))?;
        let _owner = Local(text.cast());
        let units = (0..).map(|i| *text.add(i)).take_while(|&unit| unit != 0);
        Ok(String::from_utf16_lossy(&Vec::from_iter(units)))
    }
}

/// The security identifier of the user who runs the command.
fn user() -> io::Result<String> {
    // Aligned room for a `TOKEN_USER` and the identifier, of 68 bytes at most, that it points to.
    let mut room = [0u64; 16];
    let (mut token, mut len) = (null_mut(), size_of_val(&room) as u32);
    let room = room.as_mut_ptr().cast();
    // SAFETY: the token is ours to close, and `room` has `len` bytes, which are read only once filled.
    unsafe {
        check(OpenProcessToken(
            GetCurrentProcess(),
            security::TOKEN_QUERY,
            &mut token,
        ))?;
        let _owner = OwnedHandle::try_from(HandleOrInvalid::from_raw_handle(token));
        check(security::GetTokenInformation(
            token,
            security::TokenUser,
            room,
            len,
            &mut len,
        ))?;
        sid_text((*room.cast::<security::TOKEN_USER>()).User.Sid)
    }
}

/// Calls `create` with attributes that let in the user alone. `P` keeps out what the folder would pass on,
/// and `inheritance` says what a new folder passes on itself.
fn privately<T>(
    inheritance: &str,
    create: impl FnOnce(*const security::SECURITY_ATTRIBUTES) -> io::Result<T>,
) -> io::Result<T> {
    let text = wide(format!("O:{0}D:P(A;{inheritance};FA;;;{0})", user()?).as_ref())?;
    let mut descriptor = Local(null_mut());
    // SAFETY: `text` ends in a zero, and the size is optional.
    check(unsafe {
        acl::ConvertStringSecurityDescriptorToSecurityDescriptorW(
            text.as_ptr(),
            acl::SDDL_REVISION_1,
            &mut descriptor.0,
            null_mut(),
        )
    })?;
    create(&security::SECURITY_ATTRIBUTES {
        nLength: size_of::<security::SECURITY_ATTRIBUTES>() as u32,
        lpSecurityDescriptor: descriptor.0,
        bInheritHandle: 0,
    })
}

pub fn others_can_read(file: &File) -> bool {
    has_other_readers(file).unwrap_or(false)
}

fn has_other_readers(file: &File) -> io::Result<bool> {
    const ALLOWS: u8 = 0;
    const READS: u32 = files::FILE_READ_DATA | GENERIC_READ | GENERIC_ALL;
    let (user, mut list, mut descriptor) = (user()?, null_mut(), Local(null_mut()));
    // SAFETY: the handle is open. `list` and its entries lie in `descriptor`, which outlives their use,
    // and an entry is read past its header only if that names its type.
    unsafe {
        let status = acl::GetSecurityInfo(
            file.as_raw_handle(),
            acl::SE_FILE_OBJECT,
            security::DACL_SECURITY_INFORMATION,
            null_mut(),
            null_mut(),
            &mut list,
            null_mut(),
            &mut descriptor.0,
        );
        if status != base::ERROR_SUCCESS {
            return Err(io::Error::from_raw_os_error(status as i32));
        }
        // With no list, as on FAT, everyone may do everything.
        if list.is_null() {
            return Ok(true);
        }
        for index in 0..(*list).AceCount {
            let mut entry = null_mut();
            check(security::GetAce(list, index.into(), &mut entry))?;
            let entry = entry.cast::<security::ACCESS_ALLOWED_ACE>();
            if (*entry).Header.AceType == ALLOWS && (*entry).Mask & READS != 0 {
                let reader = sid_text((&raw mut (*entry).SidStart).cast())?;
                if reader != user && !TRUSTED.contains(&&*reader) {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

/// A file that the system deletes when it is closed, as it is after a kill. Until then its name is
/// listed, but nobody can open it.
pub struct Draft(NamedTempFile);

impl Draft {
    pub fn new(path: &Path, access: Access) -> io::Result<Self> {
        // What follows a colon is a stream inside a file, which no rename can place.
        if path
            .file_name()
            .is_some_and(|it| it.as_encoded_bytes().contains(&b':'))
        {
            return Err(ErrorKind::InvalidFilename.into());
        }
        let draft = Self(named_temporary(directory_of(path), access)?);
        draft.delete_on_close(true)?;
        Ok(draft)
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    pub fn name(self, path: &Path, replace: bool) -> io::Result<()> {
        self.delete_on_close(false)?;
        rename(self.0.into_temp_path(), path, replace)
    }

    /// Unlike `FILE_FLAG_DELETE_ON_CLOSE`, this can be taken back.
    fn delete_on_close(&self, delete: bool) -> io::Result<()> {
        let wish = files::FILE_DISPOSITION_INFO { DeleteFile: delete };
        let (handle, class) = (self.file().as_raw_handle(), files::FileDispositionInfo);
        let (wish, len) = ((&raw const wish).cast(), size_of_val(&wish) as u32);
        // SAFETY: the handle is open, and the class goes with this structure.
        check(unsafe { files::SetFileInformationByHandle(handle, class, wish, len) })
    }
}

pub fn named_temporary(directory: &Path, access: Access) -> io::Result<NamedTempFile> {
    temporary().make_in(verbatim(directory)?, |path| match access {
        Access::Private => privately("", |attributes| create(path, attributes)),
        Access::Shared => create(path, null()),
    })
}

/// A new file, shared with no other handle. `attributes` is null or comes from [`privately`].
fn create(path: &Path, attributes: *const security::SECURITY_ATTRIBUTES) -> io::Result<File> {
    let (path, rights) = (wide(path)?, GENERIC_READ | GENERIC_WRITE | files::DELETE);
    let (how, flags) = (files::CREATE_NEW, files::FILE_ATTRIBUTE_NORMAL);
    // SAFETY: `path` ends in a zero, `attributes` is null or valid, and the result has no other owner.
    let handle = unsafe {
        let raw = files::CreateFileW(path.as_ptr(), rights, 0, attributes, how, flags, null_mut());
        HandleOrInvalid::from_raw_handle(raw)
    };
    let handle = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;
    Ok(handle.into())
}

pub fn rename(mut from: TempPath, to: &Path, replace: bool) -> io::Result<()> {
    let to = &verbatim(to)?;
    if !replace {
        return Ok(from.persist_noclobber(to)?);
    }
    // Unlike `persist`, this can replace a file on NTFS that a reader has open.
    fs::rename(&from, to)?;
    from.disable_cleanup(true);
    Ok(())
}

pub fn sync(file: &File) -> io::Result<()> {
    let unsupported = [base::ERROR_INVALID_FUNCTION, base::ERROR_NOT_SUPPORTED];
    match file.sync_all() {
        Err(error) if unsupported.iter().any(|&code| is(&error, code)) => Ok(()),
        result => result,
    }
}

/// The directories are private if `like` is. Otherwise they inherit from their parent.
pub fn create_directories(path: &Path, like: &Path) -> io::Result<()> {
    let like = open_to_ask(like, files::READ_CONTROL, 0);
    if like.is_ok_and(|it| others_can_read(&it)) {
        fs::create_dir_all(path)?;
    } else {
        let full = verbatim(path)?;
        let missing = Vec::from_iter(full.ancestors().take_while(|it| !it.is_dir()));
        for directory in missing.into_iter().rev() {
            let name = wide(directory)?;
            let created = privately("OICI", |attributes| {
                // SAFETY: `name` ends in a zero, and `attributes` is valid during the call.
                check(unsafe { files::CreateDirectoryW(name.as_ptr(), attributes) })
            });
            if !directory.is_dir() {
                created?;
            }
        }
    }
    sync_directory(directory_of(path));
    Ok(())
}

pub fn sync_directory(directory: &Path) {
    let _ = open_to_ask(directory, GENERIC_WRITE, 0).and_then(|it| sync(&it));
}

/// A directory cannot be locked, so the lock is a file in it that is shared with nobody and deleted on closing.
pub fn lock(directory: &Path, waiting: impl FnOnce()) -> io::Result<File> {
    let path = directory.join(format!("{TEMPORARY_PREFIX}lock"));
    let mut options = File::options();
    options.write(true).create(true).share_mode(0);
    options.custom_flags(files::FILE_FLAG_DELETE_ON_CLOSE);
    let (mut waiting, mut denials) = (Some(waiting), 0);
    loop {
        match options.open(&path) {
            Err(error) if is(&error, base::ERROR_SHARING_VIOLATION) => {
                denials = 0;
                waiting.take().into_iter().for_each(|tell| tell());
            }
            // Access is also denied for a moment while the file is being deleted.
            Err(error) if is(&error, base::ERROR_ACCESS_DENIED) && denials < 20 => denials += 1,
            result => return result,
        }
        thread::sleep(Duration::from_millis(50));
    }
}

pub fn survive_interruptions() -> io::Result<()> {
    extern "system" fn handle(event: u32) -> BOOL {
        matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT).into()
    }
    // SAFETY: the handler touches nothing, and lives as long as the process.
    check(unsafe { SetConsoleCtrlHandler(Some(handle), 1) })
}

/// Windows has no such limit.
pub fn survive_size_limit() -> io::Result<()> {
    Ok(())
}

/// The form of a path that may exceed 260 characters. `std` does this for its own calls.
fn verbatim(path: &Path) -> io::Result<PathBuf> {
    let full = path::absolute(path)?;
    let mut parts = full.components();
    let Some(Component::Prefix(prefix)) = parts.next() else {
        return Ok(full);
    };
    let start = match prefix.kind() {
        Prefix::Disk(letter) => format!(r"\\?\{}:\", char::from(letter)),
        Prefix::UNC(host, share) => format!(r"\\?\UNC\{}\{}\", host.display(), share.display()),
        _ => return Ok(full),
    };
    Ok(Path::new(&start).join(parts.as_path()))
}

fn wide(text: &Path) -> io::Result<Vec<u16>> {
    if text.as_os_str().as_encoded_bytes().contains(&0) {
        return Err(ErrorKind::InvalidFilename.into());
    }
    Ok(text.as_os_str().encode_wide().chain([0]).collect())
}

fn check(succeeded: BOOL) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

fn is(error: &io::Error, code: u32) -> bool {
    error.raw_os_error() == Some(code as i32)
}
