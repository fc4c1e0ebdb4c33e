//! The memory limit of this process's control group, as Linux containers and Slurm jobs have.

use std::fs;
use std::path::Path;

/// The lowest limit, in bytes, of the group and of all that it is nested in.
pub fn memory_limit() -> Option<u64> {
    lowest_limit(&fs::read_to_string("/proc/self/cgroup").ok()?, "/sys/fs/cgroup".as_ref())
}

/// `memberships` has a line `ID:CONTROLLERS:GROUP` for each hierarchy that is mounted under `mounts`.
fn lowest_limit(memberships: &str, mounts: &Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (mounts.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|it| it == "memory") => {
                (mounts.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        // A container may see only its own group, as the root. Without a limit, version 2 says `max`.
        let read =
            |group| fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(read).min()
    };
    memberships.lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_on_the_way_to_the_root_counts() {
        let mounts = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("slurm/memory.max", "9000"),
            ("slurm/job_7/memory.max", "4000"),
            ("slurm/job_7/step_0/memory.max", "max"),
            ("slurm/job_8/memory.max", "1000"),
            ("memory/memory.limit_in_bytes", "8000"),
            ("memory/slurm/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/slurm/job_7/memory.limit_in_bytes", "3000"),
        ] {
            let path = mounts.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{limit}\n")).unwrap();
        }
        for (memberships, expected) in [
            ("0::/slurm/job_7/step_0\n", Some(4000)),
            ("0::/slurm/job_9\n", Some(9000)),
            ("0::/\n", None),
            ("5:cpu:/slurm/job_8\n4:memory:/slurm/job_7/step_0\n0::/\n", Some(3000)),
            ("4:hugetlb,memory:/docker/a:b\n", Some(8000)),
        ] {
            assert_eq!(lowest_limit(memberships, mounts.path()), expected, "{memberships}");
        }
    }
}
