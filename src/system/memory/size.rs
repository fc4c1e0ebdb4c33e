//! How much memory the tables may take.

use std::str::FromStr;

/// The memory for transposition tables, in whole MiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
pub struct HashSize(usize);

/// Why a table size cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HashError {
    /// The text or number is not a supported size.
    #[error("'{0}' is not a table size: give 1 to {max} MiB", max = HashSize::MAX.0)]
    NotASize(String),
    /// The system refused the memory.
    #[error("cannot allocate a table of {mib} MiB: {cause}")]
    #[non_exhaustive]
    Allocation {
        /// The size that was asked for.
        mib: usize,
        /// The system's reason.
        cause: String,
    },
}

impl HashSize {
    /// The smallest size: 1 MiB.
    pub const MIN: HashSize = HashSize(1);
    /// The largest size: 1 TiB, or 2 GiB on a 32-bit system.
    pub const MAX: HashSize = HashSize(if usize::BITS >= 64 { 1 << 20 } else { 1 << 11 });

    /// A size of `mib` MiB.
    pub fn from_mib(mib: usize) -> Result<HashSize, HashError> {
        if (1..=HashSize::MAX.0).contains(&mib) {
            Ok(HashSize(mib))
        } else {
            Err(HashError::NotASize(mib.to_string()))
        }
    }

    /// The size in MiB.
    pub const fn mib(self) -> usize {
        self.0
    }

    /// Fails if the system would kill a process for using this much.
    pub(crate) fn ensure_room(self) -> Result<(), HashError> {
        // Asking the system slows every start, and the default size is small enough to assume.
        match (self > HashSize::default()).then(memory_limit).flatten() {
            Some(limit) if self.bytes() as u64 > limit => {
                let mib = limit >> 20;
                Err(self.refusal(format!("this machine, container or job has {mib} MiB of memory")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn refusal(self, cause: impl ToString) -> HashError {
        HashError::Allocation { mib: self.0, cause: cause.to_string() }
    }

    pub(super) const fn bytes(self) -> usize {
        self.0 << 20
    }
}

/// 64 MiB.
impl Default for HashSize {
    fn default() -> HashSize {
        HashSize(64)
    }
}

impl FromStr for HashSize {
    type Err = HashError;

    fn from_str(text: &str) -> Result<HashSize, HashError> {
        HashSize::from_mib(text.parse().map_err(|_| HashError::NotASize(text.to_owned()))?)
    }
}

/// The bytes of memory that this machine, container or job has. It is only known for systems that
/// overcommit: they would grant more, and then kill the process for using it.
fn memory_limit() -> Option<u64> {
    #[cfg(unix)]
    {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
        Some(super::cgroup::memory_limit().map_or(machine, |limit| limit.min(machine)))
    }
    #[cfg(not(unix))]
    None
}
