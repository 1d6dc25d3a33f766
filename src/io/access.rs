//! Who may replace a file, and who may use the new one: nobody who could not use the old one.

use std::fs::{File, Metadata, OpenOptions};
use std::io;
use std::path::Path;

/// Refuses a file that this user may not write, which a rename would replace all the same. One that
/// is marked read-only is kept from root too.
pub(super) fn check_writable(path: &Path, file: &Metadata) -> io::Result<()> {
    File::options().append(true).open(path)?;
    if file.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

/// Options that make a file which only its owner can open. Whoever opened it before
/// [`copy_access`] could read all that is written later.
pub(super) fn private() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Gives `new` the owner, group, permissions and ACL of the file at `old_path`.
#[cfg(unix)]
pub(super) fn copy_access(old_path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Only root may give a file away, but others may choose among their own groups.
    let _ = fchown(new, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(new, None, Some(old.gid())));
    let (now, acl) = (new.metadata()?, acl::read(old_path)?);
    let keeps_group = now.gid() == old.gid();
    // With none to copy, this removes the one that the folder gives its new files.
    acl::write(new, acl.as_deref().filter(|_| keeps_group))?;
    let mode = match (now.uid() == old.uid(), keeps_group) {
        (true, true) => old.mode(),
        // A set-user-ID bit would now stand for someone else.
        (false, true) => old.mode() & 0o777,
        (_, false) => mode_for_another_group(old.mode(), acl.is_some()),
    };
    new.set_permissions(Permissions::from_mode(mode))
}

#[cfg(not(unix))]
pub(super) fn copy_access(_old_path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    new.set_permissions(old.permissions())
}

/// With another group, anyone may have moved between "group" and "others", so each gets only what
/// both had. An ACL may have denied someone even that.
#[cfg(unix)]
fn mode_for_another_group(mode: u32, has_acl: bool) -> u32 {
    let shared = if has_acl { 0 } else { mode >> 3 & mode & 0o7 };
    mode & 0o700 | shared << 3 | shared
}

/// Linux keeps a POSIX ACL in an extended attribute, and shows its mask as the group's permissions.
#[cfg(target_os = "linux")]
mod acl {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    use super::{File, Path, io};

    const NAME: &str = "system.posix_acl_access";

    /// The kernel's limit for any attribute.
    const MAX_BYTES: usize = 1 << 16;

    pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
        let mut value = vec![0; MAX_BYTES];
        match getxattr(path, NAME, &mut value[..]) {
            Ok(length) => Ok(Some(value[..length].to_vec())),
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(None),
            Err(cause) => Err(cause.into()),
        }
    }

    pub fn write(file: &File, acl: Option<&[u8]>) -> io::Result<()> {
        match acl {
            Some(acl) => Ok(fsetxattr(file, NAME, acl, XattrFlags::empty())?),
            None => match fremovexattr(file, NAME) {
                Ok(()) | Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
                Err(cause) => Err(cause.into()),
            },
        }
    }
}

/// Other systems' ACLs are not copied.
#[cfg(all(unix, not(target_os = "linux")))]
mod acl {
    use super::{File, Path, io};

    pub fn read(_path: &Path) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    pub fn write(_file: &File, _acl: Option<&[u8]>) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::mode_for_another_group;

    #[test]
    fn another_group_gains_nothing() {
        let modes = [0o664, 0o660, 0o604, 0o6775].map(|mode| mode_for_another_group(mode, false));
        assert_eq!(modes, [0o644, 0o600, 0o600, 0o755]);
        assert_eq!(mode_for_another_group(0o664, true), 0o600);
    }
}
