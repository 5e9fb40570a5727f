//! Lets a 64-bit kernel with large pages, such as a Pi 5's, load the 32-bit ARM build. GNU ld aligns
//! that to 4 KiB. On Windows, gives the main thread the 8 MiB of stack that it has on Linux.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.contains("-linux-gnueabi") {
        println!("cargo::rustc-link-arg=-Wl,-z,max-page-size=65536");
    } else if target.ends_with("-windows-msvc") {
        println!("cargo::rustc-link-arg=/STACK:8388608");
    } else if target.contains("-windows-gnu") {
        println!("cargo::rustc-link-arg=-Wl,--stack,8388608");
    }
}
