//! Generates the daemon's messages. The compiler for them is a crate, so nobody needs `protoc`.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    #[cfg(feature = "daemon")]
    {
        // `cargo package` turns the link into a copy. In a checkout on Windows, it is a file of text.
        let is_packaged = std::fs::symlink_metadata("proto").is_ok_and(|proto| proto.is_dir());
        let folder = if is_packaged { "proto" } else { "../../../proto" };
        println!("cargo:rerun-if-changed={folder}");
        let services = ["astar/v1/admin_service.proto", "astar/v1/search_service.proto"];
        let descriptors = protox::compile(services, [folder]).unwrap();
        prost_build::Config::new().disable_comments(["."]).compile_fds(descriptors).unwrap();
    }
}
