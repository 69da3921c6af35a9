//! A daemon's maps and heuristics.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::channel::{new_key, Channel};
use super::v1::put_map_request::Content;
use super::v1::reload_plugins_response::change::Kind;
use super::{chunks, v1, ConnectOptions, RemoteMap};
use crate::{Map, MapInfo, Result};

/// A connection to a daemon, which is made again if it breaks. Clones share it, and any number of tasks may use one.
#[derive(Clone, Debug)]
pub struct Client(Arc<Channel>);

/// What a reload made of one library.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PluginChange {
    /// It could not be loaded, so any earlier version stays in use.
    pub failed: bool,
    /// Names the file, and the cause of a failure.
    pub message: String,
}

impl Client {
    /// Connects, or fails at once with [`ErrorKind::Unavailable`](crate::ErrorKind::Unavailable).
    pub async fn connect(options: &ConnectOptions<'_>) -> Result<Self> {
        Ok(Self(Arc::new(Channel::connect(options.access()?).await?)))
    }

    fn holding(&self, info: Option<v1::MapInfo>) -> RemoteMap {
        RemoteMap::new(self.0.clone(), info.unwrap_or_default())
    }

    /// A map that the daemon holds.
    pub async fn map(&self, name: &str) -> Result<RemoteMap> {
        let request = v1::DescribeMapRequest { name: name.into(), min_revision: 0 };
        Ok(self.holding(self.0.ask(name, [request]).await?.map))
    }

    /// Every named map.
    pub async fn maps(&self) -> Result<BTreeMap<String, MapInfo>> {
        let maps = self.0.ask("", [v1::ListMapsRequest {}]).await?.maps;
        Ok(maps.iter().map(|map| (map.name.clone(), map.read())).collect())
    }

    /// Has the daemon keep a map by name. A name that is taken is a [`Conflict`](crate::ErrorKind::Conflict).
    pub async fn put(&self, name: &str, map: &Map) -> Result<RemoteMap> {
        self.store(name, map, false).await
    }

    /// The same, in place of any map of that name.
    pub async fn replace(&self, name: &str, map: &Map) -> Result<RemoteMap> {
        self.store(name, map, true).await
    }

    async fn store(&self, name: &str, map: &Map, replace: bool) -> Result<RemoteMap> {
        let key = new_key();
        let request = |chunk| v1::PutMapRequest {
            expected_revision: None,
            name: name.into(),
            replace,
            key: key.clone(),
            content: Some(Content::Chunk(chunk)),
        };
        let requests: Vec<_> = chunks::split(map)?.into_iter().map(request).collect();
        Ok(self.holding(self.0.ask(name, requests).await?.map))
    }

    /// Has the daemon keep a map under a made-up name, until it is [released](RemoteMap::release) or has lain unused
    /// for ten minutes. A search token is enough.
    pub async fn upload(&self, map: &Map) -> Result<RemoteMap> {
        let request = |chunk| v1::UploadMapRequest { chunk: Some(chunk) };
        let requests: Vec<_> = chunks::split(map)?.into_iter().map(request).collect();
        Ok(self.holding(self.0.ask("", requests).await?.map))
    }

    /// Has the daemon forget a named map.
    pub async fn remove(&self, name: &str) -> Result<()> {
        self.0.ask(name, [v1::RemoveMapRequest { name: name.into(), key: new_key() }]).await.map(drop)
    }

    /// Each plugin's name and description.
    pub async fn heuristics(&self) -> Result<BTreeMap<String, String>> {
        let heuristics = self.0.ask("", [v1::ListHeuristicsRequest {}]).await?.heuristics;
        Ok(heuristics.into_iter().map(|each| (each.name, each.description)).collect())
    }

    /// Has the daemon pick up new, changed and removed libraries.
    pub async fn reload_plugins(&self) -> Result<Vec<PluginChange>> {
        let changes = self.0.ask("", [v1::ReloadPluginsRequest {}]).await?.changes.into_iter();
        Ok(changes
            .map(|each| PluginChange { failed: each.kind() == Kind::Failed, message: each.message })
            .collect())
    }
}
