//! Watching a search that the daemon runs.

use std::sync::Arc;

use tonic::Streaming;

use super::channel::{cut_short, Channel};
use super::v1;
use super::v1::stream_search_response::Event;
use crate::{Answer, Node, Progress, Result};

/// A search under way in the daemon. Dropping it cancels the search. One with a trace waits for its reader, for up to
/// a minute at a time.
#[derive(Debug)]
pub struct RemoteSearch {
    channel: Arc<Channel>,
    replies: Streaming<v1::StreamSearchResponse>,
    best_path: Vec<Node>,
    parts: v1::Path,
    end: Option<Result<Answer>>,
}

impl RemoteSearch {
    pub(super) async fn begin(
        channel: Arc<Channel>,
        map: &str,
        request: v1::StreamSearchRequest,
    ) -> Result<Self> {
        let replies = channel.begin(map, [request].into()).await.map_err(|status| channel.error(status))?;
        let mut search = Self { channel, replies, best_path: vec![], parts: v1::Path::default(), end: None };
        search.event().await?; // a query that cannot start fails here, as in process
        Ok(search)
    }

    async fn event(&mut self) -> Result<Event> {
        let reply = self.replies.message().await.map_err(|status| self.channel.error(status))?;
        reply.and_then(|reply| reply.event).ok_or_else(cut_short)
    }

    /// The next report, or `None` once the search has ended. A quick search may have none.
    pub async fn progress(&mut self) -> Result<Option<Progress>> {
        while self.end.is_none() {
            match self.event().await {
                Ok(Event::Started(_)) => {}
                Ok(Event::Progress(v1::Progress { path_part: part @ Some(_), .. })) => {
                    self.parts.append(part)
                }
                Ok(Event::Progress(mut progress)) => {
                    if let Some(path) = progress.best_path.take() {
                        self.best_path = path.nodes.into_iter().map(Node).collect();
                    }
                    return Ok(Some(progress.read()));
                }
                Ok(Event::Result(result)) => {
                    self.end = Some(result.read(std::mem::take(&mut self.parts)));
                    // A stream that is dropped before its status has come counts as cancelled.
                    while let Ok(Some(_)) = self.replies.message().await {}
                }
                Err(error) => self.end = Some(Err(error)),
            }
        }
        match &self.end {
            Some(Err(error)) => Err(error.clone()),
            _ => Ok(None),
        }
    }

    /// The way to the most promising node, as last reported.
    pub fn best_path(&self) -> &[Node] {
        &self.best_path
    }

    /// Waits for the answer.
    pub async fn finish(mut self) -> Result<Answer> {
        loop {
            match self.end.take() {
                Some(end) => return end,
                None => self.progress().await?,
            };
        }
    }
}
