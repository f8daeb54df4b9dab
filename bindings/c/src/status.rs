//! Status codes, the message that goes with them, and the wall that panics stop at.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mobmind::Error;
use mobmind_body::BodyError;

/// How a call ended. For any but `MOBMIND_STATUS_OK`, `mobmind_last_error` has the message. Except
/// for a cut-off and a panic, a call that fails changes nothing.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MobmindStatus {
    /// All is well.
    Ok = 0,
    /// A pointer that is needed was null.
    NullPointer = 1,
    /// A string is not UTF-8.
    BadUtf8 = 2,
    /// A buffer is too short. Where results were wanted, `count` holds how many there are.
    ShortBuffer = 3,
    /// An argument is out of range, or the call does not suit the crowd as it is.
    BadArgument = 4,
    /// The agent was despawned, or never existed.
    StaleAgent = 5,
    /// The brain has nothing of this name, or several states end that way.
    UnknownName = 6,
    /// A value is of another type than its variable, param or field.
    WrongType = 7,
    /// A step is negative or not finite.
    BadStep = 8,
    /// An agent's endless chain of transitions was cut off. The call ran to its end all the same.
    CutOff = 9,
    /// A brain has faults.
    BadBrain = 10,
    /// A brain includes a file that was not supplied: see `mobmind_last_missing_file`.
    MissingFile = 11,
    /// A snapshot, a delta or a recording is damaged, or does not fit this crowd.
    BadData = 12,
    /// The crowd is a replica or a playback, which follows and never decides.
    ReadOnly = 13,
    /// A bug in mobmind. A crowd that it happened in refuses all calls but `mobmind_crowd_free`.
    Panic = 14,
    /// A goto to a state that claims a token, which the agent cannot have.
    NoToken = 15,
}

#[derive(Debug)]
pub struct Failure {
    pub status: MobmindStatus,
    pub message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl MobmindStatus {
    #[cold]
    pub(crate) fn because(self, message: impl Display) -> Failure {
        Failure {
            status: self,
            message: message.to_string(),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::StaleAgent(_) => MobmindStatus::StaleAgent,
            Error::UnknownName { .. } | Error::AmbiguousState { .. } | Error::ForeignHandle(_) => {
                MobmindStatus::UnknownName
            }
            Error::WrongType { .. } => MobmindStatus::WrongType,
            Error::Decode(_) | Error::NotOneAgent(_) => MobmindStatus::BadData,
            Error::NoToken(_) => MobmindStatus::NoToken,
            Error::BadStep(_) => MobmindStatus::BadStep,
            Error::CutOff { .. } | Error::TooManySends { .. } => MobmindStatus::CutOff,
            _ => MobmindStatus::BadArgument,
        };
        status.because(error)
    }
}

impl From<BodyError> for Failure {
    fn from(error: BodyError) -> Self {
        let status = match error {
            BodyError::NoAgent(_) => MobmindStatus::StaleAgent,
            BodyError::BadSave => MobmindStatus::BadData,
            _ => MobmindStatus::BadArgument,
        };
        status.because(error)
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// A C string cannot hold a NUL, so each becomes U+FFFD.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Runs the body of an exported function.
#[inline]
pub fn guard(body: impl FnOnce() -> Outcome) -> MobmindStatus {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return MobmindStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
            MobmindStatus::Panic.because(format!("a bug in mobmind: {}", text.unwrap_or("unknown")))
        }
    };
    // This fails only while the thread is ending, when nobody will ask.
    let _ = MESSAGE.try_with(|message| message.replace(c_string(&failure.message)));
    failure.status
}

/// The message of the last call that failed on this thread; never null. It lasts until the next
/// one fails.
#[unsafe(no_mangle)]
pub extern "C" fn mobmind_last_error() -> *const c_char {
    MESSAGE
        .try_with(|message| message.borrow().as_ptr())
        .unwrap_or(c"".as_ptr())
}

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn mobmind_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        assert_eq!(guard(|| panic!("row {}", 7)), MobmindStatus::Panic);
        assert_eq!(MESSAGE.take().to_str(), Ok("a bug in mobmind: row 7"));
    }
}
