//! A client of the daemon, on [tonic](https://docs.rs/tonic). It needs the feature `daemon`, and a Tokio runtime.
//!
//! ```no_run
//! use astard::daemon::Client;
//!
//! # async fn example() -> astard::Result<()> {
//! let client = Client::connect(&Default::default()).await?;
//! let answer = client.map("harbour").await?.solve((3, 32), (73, 4), &Default::default()).await?;
//! println!("{} {}", answer.outcome(), answer.cost());
//! # Ok(())
//! # }
//! ```
//!
//! Dropping a call's future cancels it in the daemon, so `tokio::time::timeout` gives it a deadline. While the
//! daemon is away, a call is attempted again for about five seconds. A change is still made only once.

mod access;
mod channel;
mod chunks;
mod client;
mod remote_fleet;
mod remote_map;
mod remote_search;
mod replies;
mod requests;

pub use access::ConnectOptions;
pub use client::{Client, PluginChange};
pub use remote_map::RemoteMap;
pub use remote_search::RemoteSearch;

#[allow(dead_code, clippy::all)]
mod v1 {
    include!(concat!(env!("OUT_DIR"), "/astar.v1.rs"));
}
