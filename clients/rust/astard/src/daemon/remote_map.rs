//! Asking questions of a map that the daemon holds, and changing it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::Arc;
use std::time::Duration;

use super::channel::{cut_short, new_key, Channel};
use super::requests::{moves, places};
use super::v1::prepare_map_response::Event;
use super::{chunks, v1, RemoteSearch};
use crate::{Answer, Edit, Edited, Error, ErrorKind, Field, Map, MapInfo, Matrix, Node, Options, Place};
use crate::{DenseField, Ends, ListedField, PrepareOptions, ProgressFn, Query, Reached, Result};

pub(super) const PACKED: i32 = v1::Encoding::Packed as i32;

/// A map in the daemon. The methods are those of [`Solver`](crate::Solver) and [`Map`], but a heuristic cannot be a
/// closure. Among replicas, it never reads a revision from before it was made, or from before its own last edit.
#[derive(Clone, Debug)]
pub struct RemoteMap {
    pub(super) channel: Arc<Channel>,
    name: String,
    min_revision: Arc<AtomicU64>,
    reads_later_fields: Arc<AtomicBool>,
}

fn report(progress: Option<ProgressFn>, fraction: f64) -> Result<()> {
    match progress {
        Some(go_on) if !go_on(fraction) => {
            Err(Error::new(ErrorKind::Cancelled, "the call was cancelled".into()))
        }
        _ => Ok(()),
    }
}

impl RemoteMap {
    pub(super) fn new(channel: Arc<Channel>, info: v1::MapInfo) -> Self {
        Self {
            channel,
            name: info.name,
            min_revision: Arc::new(info.revision.into()),
            reads_later_fields: Arc::default(),
        }
    }

    /// What the daemon calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn min_revision(&self) -> u64 {
        self.min_revision.load(Ordering::Relaxed)
    }

    pub(super) fn source(&self) -> Option<v1::MapSource> {
        let source = Some(v1::map_source::Source::Name(self.name.clone()));
        Some(v1::MapSource { source, min_revision: self.min_revision() })
    }

    /// The cheapest path, on the map's latest revision.
    pub async fn solve<'a>(
        &self,
        start: impl Into<Place<'a>>,
        goal: impl Into<Place<'a>>,
        options: &Options<'_>,
    ) -> Result<Answer> {
        self.solve_any(start, &[goal.into()], options).await
    }

    /// The cheapest path to whichever goal is cheapest.
    pub async fn solve_any<'a>(
        &self,
        start: impl Into<Place<'a>>,
        goals: &[Place<'_>],
        options: &Options<'_>,
    ) -> Result<Answer> {
        let start = start.into();
        let request = v1::SearchRequest {
            map: self.source(),
            from: Some(start.message()),
            to: places(goals),
            options: Some(options.message()?),
            encoding: PACKED,
        };
        match self.channel.ask_with_status(&self.name, [request].into()).await {
            Ok(reply) => reply.result.ok_or_else(cut_short)?.read(v1::Path::default()),
            // The path is too long for one message.
            Err(status) if status.code() == tonic::Code::OutOfRange => {
                let options = Options { trace: false, ..*options };
                self.search(start, goals, &options, Duration::from_secs(60)).await?.finish().await
            }
            Err(status) => Err(self.channel.error(status)),
        }
    }

    /// Like [`solve_any`](Self::solve_any), with progress at most once per `interval`, and every step if the options
    /// ask for a `trace`. It is not attempted again if the daemon goes away.
    pub async fn search<'a>(
        &self,
        start: impl Into<Place<'a>>,
        goals: &[Place<'_>],
        options: &Options<'_>,
        interval: Duration,
    ) -> Result<RemoteSearch> {
        let request = v1::StreamSearchRequest {
            map: self.source(),
            from: Some(start.into().message()),
            to: places(goals),
            options: Some(options.message()?),
            encoding: PACKED,
            trace: options.trace,
            progress_interval_ms: Some(interval.as_millis().try_into().unwrap_or(u32::MAX)),
        };
        RemoteSearch::begin(self.channel.clone(), &self.name, request).await
    }

    /// Answers each `(start, goal)` or [`Query`] on one revision, on several threads. They must fit in one request:
    /// about 350,000 pairs of points, by default.
    pub async fn batch<'a>(
        &self,
        queries: impl IntoIterator<Item = impl Into<Query<'a>>>,
        options: &Options<'_>,
    ) -> Result<Vec<Answer>> {
        let queries: Vec<_> = queries.into_iter().map(|query| query.into().message()).collect();
        let count = queries.len();
        let batch = v1::Batch {
            map: self.source(),
            options: Some(options.message()?),
            queries,
            encoding: PACKED,
            threads: options.threads,
            ..Default::default()
        };
        let add = |(answers, parts): &mut (Vec<Answer>, v1::Path), reply: v1::BatchSearchResponse| {
            let v1::Answers { results, path_part, .. } = reply.answers.unwrap_or_default();
            parts.append(path_part);
            for result in results {
                answers.push(result.read(std::mem::take(parts))?);
            }
            report(options.progress, answers.len() as f64 / count.max(1) as f64)
        };
        let request = v1::BatchSearchRequest { batch: Some(batch) };
        Ok(self.channel.gather(&self.name, request, add).await?.0)
    }

    /// A distance field: everything that can be reached within `max_cost`.
    pub async fn reach<'a>(&self, start: impl Into<Place<'a>>, options: &Options<'_>) -> Result<Field> {
        let request = self.field_request(Ends::From(&[start.into()]), false, options);
        let ListedField { reached, revision, .. } = self.list_field(request).await?;
        Ok(Field { reached, revision })
    }

    /// A distance field from several starts or to some goals, with each node's cheapest end and next step.
    pub async fn reach_many(&self, ends: Ends<'_>, options: &Options<'_>) -> Result<ListedField> {
        self.list_field(self.field_request(ends, true, options)).await
    }

    /// The same as arrays, which is the quickest way to a field of a whole map. Without `steps`, it has only costs.
    pub async fn field(&self, ends: Ends<'_>, steps: bool, options: &Options<'_>) -> Result<DenseField> {
        let request = v1::ReachRequest { dense: true, ..self.field_request(ends, steps, options) };
        let add = |field: &mut DenseField, reply: v1::ReachResponse| {
            reply.add_to(&mut field.leads);
            field.shape.extend(reply.shape.iter().map(|&side| side as usize));
            field.costs.extend(reply.costs);
            field.revision = reply.revision;
            Ok(())
        };
        self.channel.gather(&self.name, request, add).await
    }

    fn field_request(&self, ends: Ends, steps: bool, options: &Options) -> v1::ReachRequest {
        let (starts, goals) = match ends {
            Ends::From(starts) => (starts, &[][..]),
            Ends::To(goals) => (&[][..], goals),
        };
        v1::ReachRequest {
            map: self.source(),
            from: starts.first().map(|start| start.message()),
            more_starts: places(starts.get(1..).unwrap_or_default()),
            to: places(goals),
            options: Some(options.travel()),
            encoding: PACKED,
            steps,
            dense: false,
        }
    }

    async fn list_field(&self, request: v1::ReachRequest) -> Result<ListedField> {
        let add = |field: &mut ListedField, reply: v1::ReachResponse| {
            reply.add_to(&mut field.leads);
            let pairs = reply.nodes.into_iter().zip(reply.costs);
            field.reached.extend(pairs.map(|(node, cost)| Reached { node: Node(node), cost }));
            field.stretches.extend(reply.stretches.into_iter().map(v1::Stretch::read));
            field.revision = reply.revision;
            Ok(())
        };
        self.channel.gather(&self.name, request, add).await
    }

    /// The cost from each start to each goal, on several threads.
    pub async fn matrix(
        &self,
        starts: &[Place<'_>],
        goals: &[Place<'_>],
        options: &Options<'_>,
    ) -> Result<Matrix> {
        if starts.is_empty() || goals.is_empty() {
            // The daemon would take it for a mistake.
            return Ok(Matrix {
                costs: vec![],
                goal_count: goals.len(),
                revision: self.info().await?.revision,
            });
        }
        let request = v1::CostMatrixRequest {
            map: self.source(),
            from: places(starts),
            to: places(goals),
            options: Some(options.travel()),
            threads: options.threads,
        };
        let add = |(costs, revision): &mut (Vec<f64>, u64), reply: v1::CostMatrixResponse| {
            costs.extend(reply.rows.into_iter().flat_map(|row| row.costs));
            *revision = reply.revision;
            report(options.progress, costs.len() as f64 / (starts.len() * goals.len()) as f64)
        };
        let (costs, revision) = self.channel.gather(&self.name, request, add).await?;
        Ok(Matrix { costs, goal_count: goals.len(), revision })
    }

    /// Its size, revision, index and place in the world.
    pub async fn info(&self) -> Result<MapInfo> {
        let request = v1::DescribeMapRequest { name: self.name.clone(), min_revision: self.min_revision() };
        Ok(self.channel.ask(&self.name, [request]).await?.map.ok_or_else(cut_short)?.read())
    }

    /// A copy of the latest revision in this process. It has the names and positions of the nodes in answers.
    pub async fn download(&self) -> Result<Map> {
        let request = v1::DownloadMapRequest { name: self.name.clone(), min_revision: self.min_revision() };
        let add = |whole: &mut v1::MapChunk, reply: v1::DownloadMapResponse| {
            whole.append(reply.chunk.unwrap_or_default());
            Ok(())
        };
        chunks::to_map(self.channel.gather(&self.name, request, add).await?)
    }

    /// Returns the new revision. Searches under way finish on theirs.
    pub async fn edit(&self, edit: &Edit<'_>) -> Result<u64> {
        Ok(self.apply(edit).await?.revision)
    }

    /// Like [`edit`](Self::edit), but also tells the numbers of the new arcs.
    pub async fn apply(&self, edit: &Edit<'_>) -> Result<Edited> {
        edit.check()?;
        if edit.has_later_fields() && !self.reads_later_fields.load(Ordering::Relaxed) {
            self.check_reads_later_fields().await?;
        }
        let request =
            v1::EditMapRequest { name: self.name.clone(), edit: Some(edit.message()), key: new_key() };
        let reply = self.channel.ask(&self.name, [request]).await?;
        self.min_revision.fetch_max(reply.revision, Ordering::Relaxed);
        Ok(edit.made(reply.revision, reply.first_added_arc()))
    }

    /// Sends a faulty later field in an edit of no map. A daemon that skips the field misses the map instead.
    async fn check_reads_later_fields(&self) -> Result<()> {
        let edit = v1::Edit { remove_arcs: vec![Default::default()], ..Default::default() };
        let probe = v1::EditMapRequest { edit: Some(edit), ..Default::default() };
        match self.channel.ask(&self.name, [probe]).await {
            Err(error) if error.kind() == ErrorKind::InvalidInput => {
                self.reads_later_fields.store(true, Ordering::Relaxed);
                Ok(())
            }
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Err(Error::invalid(
                "the daemon is older than this client, and would skip a part of the edit".into(),
            )),
        }
    }

    /// Builds an index, which queries and cost matrices then use. It follows later edits.
    pub async fn prepare(&self, options: &PrepareOptions<'_>) -> Result<()> {
        let request = v1::PrepareMapRequest {
            name: self.name.clone(),
            moves: moves(options.moves),
            threads: options.threads,
            max_bytes: options.max_bytes as u64,
            min_revision: self.min_revision(),
        };
        let add = |(): &mut (), reply: v1::PrepareMapResponse| match reply.event {
            Some(Event::Progress(fraction)) => report(options.progress, fraction),
            _ => Ok(()),
        };
        self.channel.gather(&self.name, request, add).await
    }

    /// Drops a map from [`Client::upload`](super::Client::upload) before it expires.
    pub async fn release(self) -> Result<()> {
        self.channel.ask(&self.name, [v1::ReleaseMapRequest { name: self.name.clone() }]).await.map(drop)
    }
}
