//! `--recursive`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{MAIN_SEPARATOR, PathBuf};
use std::time::{Duration, SystemTime};

use crate::desk::{DECRYPT, Desk, ENCRYPT, assert_outcome, contents};

type Tree = BTreeMap<PathBuf, Option<Vec<u8>>>;

fn tree(desk: &Desk, folder: &str) -> Tree {
    let inner = |(path, file): (PathBuf, _)| {
        Some((path.strip_prefix(desk.path(folder)).ok()?.into(), file))
    };
    desk.snapshot().into_iter().filter_map(inner).collect()
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let paths = tree(desk, folder).into_keys().skip(1);
    paths
        .map(|it| it.display().to_string().replace(MAIN_SEPARATOR, "/"))
        .collect()
}

/// With five files in `in`, encrypted in `enc`.
fn desk() -> Desk {
    let desk = Desk::new(0);
    fs::create_dir_all(desk.path("in/ward/empty")).unwrap();
    for (name, len) in [
        ("-", 1),
        (".hidden", 2),
        ("a.txt", 0),
        ("ward/b.np", 3),
        ("ward/é x", 70_000),
    ] {
        desk.write(&format!("in/{name}"), &contents(len));
    }
    desk.says(&format!("{ENCRYPT} -r -o enc in"), "encrypted 5 files\n");
    desk
}

/// The start of a file's first group elements.
fn capsule(desk: &Desk, name: &str) -> Vec<u8> {
    desk.read(name)[150..200].to_vec()
}

#[test]
fn a_tree_is_mirrored_both_ways_under_one_capsule() {
    let desk = desk();
    let expected = [
        "-.np",
        ".hidden.np",
        "a.txt.np",
        "ward",
        "ward/b.np.np",
        "ward/empty",
        "ward/é x.np",
    ];
    assert_eq!(names(&desk, "enc"), expected);
    desk.says(
        &format!("{DECRYPT} --recursive -o deep/out enc/"),
        "decrypted 5 files\n",
    );
    assert!(tree(&desk, "deep/out") == tree(&desk, "in"));
    #[cfg(unix)]
    assert_eq!(
        [desk.mode("enc/-.np"), desk.mode("deep/out/-")],
        [0o644, 0o600]
    );
    assert_eq!(desk.ok(&format!("{DECRYPT} enc/-.np")), contents(1));

    desk.ok(&format!("{ENCRYPT} -r --separate-capsules -o apart in"));
    desk.ok("rewrap --key doctor.key -r -o joined apart");
    desk.ok("rewrap --key doctor.key -r --separate-capsules -o split enc");
    for (folder, shared) in [
        ("enc", true),
        ("apart", false),
        ("joined", true),
        ("split", false),
    ] {
        let [a, b] = ["-.np", "a.txt.np"].map(|it| format!("{folder}/{it}"));
        assert_eq!(capsule(&desk, &a) == capsule(&desk, &b), shared, "{folder}");
        assert_eq!(desk.read(&a)[8], 1 + u8::from(shared));
        desk.ok(&format!("{DECRYPT} -r --force -o out {folder}"));
        assert!(tree(&desk, "out") == tree(&desk, "in"));
    }
}

#[test]
fn a_bad_file_stops_no_other_and_decides_the_status() {
    let desk = desk();
    desk.ok("encrypt --public ca/public.key --policy nurse -o enc/nurse.np plain");
    let run = |output: &str| {
        desk.command(&format!("{DECRYPT} -r -o {output} enc"))
            .output()
            .unwrap()
    };
    let refused = run("first");
    assert_outcome(&refused, 3, "enc/nurse.np: the key does not satisfy");
    assert_outcome(&refused, 3, "decrypted 5 files, 1 failed\n");
    let whole = desk.read("enc/ward/é x.np");
    desk.write("enc/cut.np", &whole[..whole.len() - 1]);
    desk.write("enc/notes.txt", b"");
    let damaged = run("second");
    assert_outcome(&damaged, 1, "warning: enc/notes.txt does not end in .np");
    assert_outcome(&damaged, 1, "decrypted 5 files, 1 left out, 2 failed\n");
    assert!(
        tree(&desk, "first") == tree(&desk, "in") && tree(&desk, "second") == tree(&desk, "in")
    );
    desk.fails(
        &format!("{ENCRYPT} -r -o enc in"),
        1,
        "encrypted 0 files, 5 failed",
    );
}

#[test]
#[cfg(unix)]
fn links_and_special_files_are_neither_read_nor_written_through() {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    let desk = desk();
    symlink("../ca", desk.path("in/folder-link")).unwrap();
    symlink("../ca/master.key", desk.path("in/file-link")).unwrap();
    symlink("nowhere", desk.path("in/dangling")).unwrap();
    assert!(
        Command::new("mkfifo")
            .arg(desk.path("in/fifo"))
            .status()
            .unwrap()
            .success()
    );
    symlink("in", desk.path("root-link")).unwrap();
    let output = desk
        .command(&format!("{ENCRYPT} -r -o again root-link"))
        .output()
        .unwrap();
    for part in [
        "folder-link is a symbolic link",
        "fifo is not a regular file",
        "5 files, 4 left out",
    ] {
        assert_outcome(&output, 0, part);
    }
    assert_eq!(names(&desk, "again"), names(&desk, "enc"));

    for folder in ["out", "elsewhere"] {
        fs::create_dir(desk.path(folder)).unwrap();
    }
    symlink("../elsewhere", desk.path("out/ward")).unwrap();
    symlink("../elsewhere/new", desk.path("out/a.txt")).unwrap();
    for odd in ["..np", "...np"] {
        desk.write(&format!("enc/{odd}"), &desk.read("sealed"));
    }
    let output = desk
        .command(&format!("{DECRYPT} -r --force -o out enc"))
        .output()
        .unwrap();
    for part in [
        "out/ward: it exists and is not a folder",
        "out/a.txt exists, and is not a regular",
        "2 files, 4 failed",
    ] {
        assert_outcome(&output, 1, part);
    }
    assert!(names(&desk, "elsewhere").is_empty());
}

#[test]
fn the_two_folders_may_lie_inside_each_other_but_never_mix() {
    let desk = desk();
    for said in [
        "encrypted 5 files\n",
        "is the output, so what it already holds is left out",
    ] {
        desk.says(
            &format!("{ENCRYPT} -r --force -o in/ward/../inner in"),
            said,
        );
    }
    assert_eq!(names(&desk, "in/inner"), names(&desk, "enc"));
    desk.fails(
        &format!("{ENCRYPT} -r --force -o in/. in"),
        2,
        "the output is the input folder",
    );
    desk.fails(
        &format!("{DECRYPT} -r --force -o enc enc"),
        2,
        "the output is the input folder",
    );
    desk.fails("rewrap --key doctor.key -r -o enc enc", 2, "add --force");

    fs::create_dir(desk.path("in/ward/ward")).unwrap();
    desk.write("in/ward/ward/c", b"");
    let before = tree(&desk, "in/ward");
    let output = desk
        .command(&format!("{ENCRYPT} -r -o in in/ward"))
        .output()
        .unwrap();
    assert_outcome(&output, 1, "in/ward: it is the input folder");
    assert!(tree(&desk, "in/ward") == before && desk.path("in/b.np.np").exists());

    for (arguments, message) in [
        ("-r in", "-o with a folder"),
        ("-r -o out plain", "plain: this is not a folder"),
        ("-r -o plain in", "plain: this is not a folder"),
        ("--resume -o out plain", "--recursive"),
    ] {
        desk.fails(&format!("{ENCRYPT} {arguments}"), 2, message);
    }
    desk.fails(
        &format!("{ENCRYPT} -o out in"),
        1,
        "--recursive takes a folder",
    );
}

#[test]
fn resuming_skips_only_what_is_up_to_date() {
    let desk = desk();
    let resume = format!("{ENCRYPT} -r --resume -o enc in");
    fs::remove_file(desk.path("enc/a.txt.np")).unwrap();
    desk.says(&resume, "encrypted 1 file, 4 finished earlier\n");
    let earlier = SystemTime::now() - Duration::from_secs(60);
    File::open(desk.path("enc/-.np"))
        .unwrap()
        .set_modified(earlier)
        .unwrap();
    desk.fails(&resume, 1, "enc/-.np is out of date");
    desk.says(
        &format!("{resume} --force"),
        "encrypted 1 file, 4 finished earlier\n",
    );

    // A correction that keeps an old time and the same length, and an output that was cut.
    desk.write("corrected", b"xy");
    File::open(desk.path("corrected"))
        .unwrap()
        .set_modified(earlier)
        .unwrap();
    fs::rename(desk.path("corrected"), desk.path("in/.hidden")).unwrap();
    let whole = desk.read("enc/ward/b.np.np");
    desk.write("enc/ward/b.np.np", &whole[..whole.len() - 1]);
    desk.says(
        &format!("{resume} --force"),
        "encrypted 2 files, 3 finished earlier\n",
    );
    assert_eq!(desk.ok(&format!("{DECRYPT} enc/.hidden.np")), b"xy");

    desk.ok(&format!("{DECRYPT} -r -o out enc"));
    desk.write("out/ward/b.np", b"");
    desk.says(
        &format!("{DECRYPT} -r --resume --force -o out enc"),
        "1 file, 4 finished earlier\n",
    );
    desk.write("revoked.txt", b"1\n");
    desk.fails(
        &format!("{resume} --revoked revoked.txt"),
        1,
        "0 files, 5 failed",
    );
}

#[test]
fn a_folder_is_narrowed_and_moved_in_place_with_each_files_own_policy() {
    let desk = desk();
    desk.ok("encrypt --public ca/public.key --policy 'doctor or nurse' -o enc/wide.np plain");
    let rewrap = "rewrap --key doctor.key -r --resume --force -o enc enc";
    let output = desk
        .command(&format!("{rewrap} --and doctor"))
        .output()
        .unwrap();
    assert_outcome(
        &output,
        0,
        "enc/wide.np, and each file like it:\nneonpair:   old policy: doctor or nurse\nneonpair:   new policy: doctor\n",
    );
    assert_outcome(&output, 0, "rewrapped 1 file, 5 finished earlier\n");
    desk.says(&format!("{rewrap} --fresh"), "rewrapped 6 files\n");

    desk.ok("setup --out new --curve bn254");
    desk.ok("keygen --master new/master.key -o new.key doctor");
    let moving = format!("{rewrap} --fresh --public new/public.key");
    desk.says(&moving, "rewrapped 6 files\n");
    desk.says(&moving, "rewrapped 0 files, 6 finished earlier\n");
    desk.says("decrypt --key new.key -r -o out enc", "decrypted 6 files\n");
}

#[test]
fn resumed_rewrapping_compares_each_output_with_its_input() {
    let desk = desk();
    desk.write("enc/named.enc", &desk.read("sealed"));
    let rewrap = |options: &str, said| {
        desk.says(
            &format!("rewrap --key doctor.key {options} -r --resume --force -o new enc"),
            said,
        );
    };
    for options in [
        "--policy 'doctor or nurse'",
        "",
        "--fresh",
        "--also ca/public.key a",
        "--and a",
    ] {
        rewrap(options, "rewrapped 6 files\n");
        rewrap(options, "rewrapped 0 files, 6 finished earlier\n");
    }

    desk.ok(
        "encrypt --public ca/public.key --policy nurse --also ca/public.key doctor -r -o two in",
    );
    let in_place = "rewrap --key doctor.key --policy nurse -r --resume --force -o two two";
    desk.says(in_place, "rewrapped 5 files\n");
    desk.fails(&format!("{DECRYPT} two/-.np"), 3, "needs nurse");
    desk.says(in_place, "rewrapped 0 files, 5 finished earlier\n");
}

#[test]
fn the_signer_of_each_file_is_named() {
    let desk = crate::signatures::desk(1);
    fs::create_dir(desk.path("in")).unwrap();
    desk.write("in/a", b"text");
    desk.ok(&format!("{ENCRYPT} -r --sign bob.key -o enc in"));
    desk.write("enc/b.np", &desk.read("signed"));
    desk.write("enc/c.np", &desk.read("sealed"));
    let output = desk
        .command(&format!(
            "{DECRYPT} -r --signed-by pens/public.key -o out enc"
        ))
        .output()
        .unwrap();
    for part in [
        "enc/a.np: signed by `bob`",
        "enc/b.np: signed by `ann`",
        "enc/c.np: it is not signed",
    ] {
        assert_outcome(&output, 1, part);
    }
    assert_eq!(names(&desk, "out"), ["a", "b"]);

    desk.ok(&format!("{DECRYPT} -r --resume -o out enc"));
    desk.write("out/a", b"fake");
    let resumed = format!("{DECRYPT} -r --resume --signed-by pens/public.key -o out enc");
    for part in [
        "out/a is out of date",
        "b.np: signed by `ann`",
        "c.np: it is not signed",
    ] {
        desk.fails(&resumed, 1, part);
    }
}

/// A kill just as an output is named can leave it under a temporary name.
fn remove_temporaries(desk: &Desk, folder: &str) {
    let entries = fs::read_dir(desk.path(folder)).into_iter().flatten();
    for entry in entries.flatten() {
        let name = entry.file_name();
        if name.to_string_lossy().starts_with(".neonpair-") {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[test]
fn kills_lose_nothing_and_resuming_finishes() {
    let desk = Desk::new(0);
    fs::create_dir(desk.path("in")).unwrap();
    for i in 0..150 {
        desk.write(&format!("in/{i:03}"), &contents(i * 500));
    }
    let (plain, mut seed) = (tree(&desk, "in"), 1u32);
    let rewrap = "rewrap --key doctor.key --policy 'doctor or nurse' --fresh";
    for (command, output) in [
        (format!("{ENCRYPT} -r --resume -o enc in"), "enc"),
        (format!("{rewrap} -r --resume --force -o enc enc"), "enc"),
        (format!("{DECRYPT} -r --resume -o out enc"), "out"),
    ] {
        let mut cut_short = 0;
        for round in 0..6 {
            // The signal comes soon after one of the next files has been written.
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let written = |since| {
                let entries = fs::read_dir(desk.path(output))
                    .into_iter()
                    .flatten()
                    .flatten();
                let times = entries.filter_map(|it| it.metadata().ok()?.modified().ok());
                times.filter(|it| Some(*it) > since).collect::<Vec<_>>()
            };
            let since = written(None).into_iter().max();
            let mut child = desk.command(&command).spawn().unwrap();
            while written(since).len() <= (seed >> 28) as usize
                && child.try_wait().unwrap().is_none()
            {}
            if cfg!(unix) && round % 2 == 1 {
                let _ = std::process::Command::new("kill")
                    .args(["-TERM", &child.id().to_string()])
                    .output();
            } else {
                let _ = child.kill();
            }
            // Windows gives a killed process status 1.
            cut_short += usize::from(child.wait().unwrap().code() == cfg!(windows).then_some(1));
            remove_temporaries(&desk, output);
            if !command.starts_with("encrypt") {
                assert_eq!(names(&desk, "enc").len(), 150, "`{command}` lost a file");
            }
            let opened = tree(&desk, "out");
            assert!(opened.iter().all(|(name, file)| plain[name] == *file));
        }
        assert!(cut_short > 0, "no signal came in time for `{command}`");
        desk.ok(&command);
    }
    assert!(tree(&desk, "out") == plain);
    let listing = desk.text("list enc");
    assert_eq!(listing.matches(".np\t").count(), 150);
    assert!(listing.lines().all(|it| it.ends_with("doctor or nurse")));
}
