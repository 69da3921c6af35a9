#[test]
fn the_library_has_this_crates_version() {
    // SAFETY: the version is a C string in static storage.
    let version = unsafe { std::ffi::CStr::from_ptr(astard_sys::astar_version()) };
    assert_eq!(version.to_str(), Ok(env!("CARGO_PKG_VERSION")));
}
