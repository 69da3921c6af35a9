//! The connection to a daemon, and the attempts at each call.

use std::error::Error as _;
use std::sync::Arc;
use std::time::Duration;

use prost::Message;
use tokio::time::{sleep, Instant};
use tonic::client::Grpc;
use tonic::metadata::AsciiMetadataValue;
use tonic::{Code, Request, Status, Streaming};
use tonic_prost::ProstCodec;

use super::access::{with_causes, Access};
use super::v1;
use crate::{Error, ErrorKind, Result};

/// How long a call is attempted again, from its first failure.
const PATIENCE: Duration = Duration::from_secs(5);

/// The request of one of the daemon's calls.
pub(super) trait Call: Message + Clone + 'static {
    const PATH: &'static str;
    type Reply: Message + Default + 'static;
}

macro_rules! calls {
    ($($service:ident.$method:ident($request:ident) -> $reply:ident;)*) => {$(
        impl Call for v1::$request {
            const PATH: &'static str = concat!("/astar.v1.", stringify!($service), "/", stringify!($method));
            type Reply = v1::$reply;
        }
    )*};
}

calls! {
    SearchService.Search(SearchRequest) -> SearchResponse;
    SearchService.StreamSearch(StreamSearchRequest) -> StreamSearchResponse;
    SearchService.BatchSearch(BatchSearchRequest) -> BatchSearchResponse;
    SearchService.Reach(ReachRequest) -> ReachResponse;
    SearchService.CostMatrix(CostMatrixRequest) -> CostMatrixResponse;
    SearchService.PlanFleet(PlanFleetRequest) -> PlanFleetResponse;
    SearchService.CheckFleet(CheckFleetRequest) -> CheckFleetResponse;
    SearchService.ListHeuristics(ListHeuristicsRequest) -> ListHeuristicsResponse;
    SearchService.ListMaps(ListMapsRequest) -> ListMapsResponse;
    SearchService.DescribeMap(DescribeMapRequest) -> DescribeMapResponse;
    SearchService.DownloadMap(DownloadMapRequest) -> DownloadMapResponse;
    SearchService.UploadMap(UploadMapRequest) -> UploadMapResponse;
    SearchService.ReleaseMap(ReleaseMapRequest) -> ReleaseMapResponse;
    AdminService.PutMap(PutMapRequest) -> PutMapResponse;
    AdminService.EditMap(EditMapRequest) -> EditMapResponse;
    AdminService.PrepareMap(PrepareMapRequest) -> PrepareMapResponse;
    AdminService.RemoveMap(RemoveMapRequest) -> RemoveMapResponse;
    AdminService.ReloadPlugins(ReloadPluginsRequest) -> ReloadPluginsResponse;
}

/// What lets the daemon make a change once, however often it is sent.
pub(super) fn new_key() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// Whether the daemon or the connection went away. A balancer cuts short the streams of a replica that dies.
fn may_pass(status: &Status) -> bool {
    status.source().is_some() || matches!(status.code(), Code::Unavailable | Code::Cancelled | Code::Unknown)
}

fn unavailable(address: &str, mut cause: String) -> Error {
    if cause.contains("CaUsedAsEndEntity") {
        cause += "; make the daemon's certificate with -addext basicConstraints=CA:FALSE";
    }
    Error::new(ErrorKind::Unavailable, format!("no answer from astard at {address}: {cause}"))
}

#[derive(Debug)]
pub(super) struct Channel {
    address: String,
    grpc: Grpc<tonic::transport::Channel>,
    authorization: Option<AsciiMetadataValue>,
}

impl Channel {
    pub async fn connect(Access { address, endpoint, authorization }: Access) -> Result<Self> {
        let endpoint = endpoint
            .connect_timeout(Duration::from_secs(10))
            // Each stream has a window of its own. With a small one for all, unread traces would stall other calls.
            .initial_connection_window_size(i32::MAX as u32)
            // Pings tell a frozen daemon from a long search. The daemon allows one every five seconds.
            .http2_keep_alive_interval(Duration::from_secs(10))
            .keep_alive_timeout(Duration::from_secs(15));
        let channel = endpoint.connect().await.map_err(|cause| unavailable(&address, with_causes(&cause)))?;
        Ok(Self { address, grpc: Grpc::new(channel), authorization })
    }

    pub fn error(&self, status: Status) -> Error {
        let kind = match status.code() {
            _ if may_pass(&status) => {
                let cause = status.source().map_or_else(|| status.message().into(), with_causes);
                return unavailable(&self.address, cause);
            }
            Code::InvalidArgument => ErrorKind::InvalidInput,
            Code::NotFound => ErrorKind::NotFound,
            Code::ResourceExhausted | Code::OutOfRange => ErrorKind::OverLimit,
            Code::FailedPrecondition => ErrorKind::HeuristicFailed,
            Code::AlreadyExists | Code::Aborted => ErrorKind::Conflict,
            Code::Unauthenticated | Code::PermissionDenied => ErrorKind::NotAllowed,
            Code::DeadlineExceeded => ErrorKind::Unavailable,
            _ => ErrorKind::System,
        };
        Error::new(kind, status.message().into())
    }

    /// Begins a call. On the wire, one message is the same as a stream of one, so this serves every shape of call.
    /// A balancer may choose the replica by `map`.
    pub async fn begin<C: Call>(&self, map: &str, requests: Arc<[C]>) -> tonic::Result<Streaming<C::Reply>> {
        let mut request =
            Request::new(tokio_stream::iter((0..requests.len()).map(move |i| requests[i].clone())));
        if let Some(authorization) = &self.authorization {
            request.metadata_mut().insert("authorization", authorization.clone());
        }
        if (1..=128).contains(&map.len()) && map.bytes().all(|byte| byte.is_ascii_graphic()) {
            request.metadata_mut().insert("astar-map", map.parse().expect("it is printable ASCII"));
        }
        let mut grpc = self.grpc.clone();
        grpc.ready().await.map_err(|cause| Status::from_error(cause.into()))?;
        let path = C::PATH.parse().expect("it is a path");
        Ok(grpc.streaming(request, path, ProstCodec::default()).await?.into_inner())
    }

    /// Makes a call, and has `add` gather its replies, afresh for each attempt. If `add` fails, the call is
    /// cancelled, and that is the inner error.
    async fn attempts<C: Call, T: Default>(
        &self,
        mut map: &str,
        requests: Arc<[C]>,
        add: impl Fn(&mut T, C::Reply) -> Result<()>,
    ) -> tonic::Result<Result<T>> {
        let (mut pause, mut first_failure) = (Duration::from_millis(10), None);
        loop {
            let attempt = async {
                let (mut replies, mut whole) = (self.begin(map, requests.clone()).await?, T::default());
                while let Some(reply) = replies.message().await? {
                    if let Err(error) = add(&mut whole, reply) {
                        return Ok(Err(error));
                    }
                }
                Ok(Ok(whole))
            };
            let outcome = attempt.await;
            if !outcome.as_ref().is_err_and(may_pass)
                || first_failure.get_or_insert_with(Instant::now).elapsed() > PATIENCE
            {
                return outcome;
            }
            sleep(pause).await;
            pause = Duration::from_secs(1).min(2 * pause);
            map = ""; // so as to reach another replica
        }
    }

    /// Makes a call that has a stream of replies.
    pub async fn gather<C: Call, T: Default>(
        &self,
        map: &str,
        request: C,
        add: impl Fn(&mut T, C::Reply) -> Result<()>,
    ) -> Result<T> {
        self.attempts(map, [request].into(), add).await.map_err(|status| self.error(status))?
    }

    /// Makes a call that has one reply.
    pub async fn ask<C: Call>(&self, map: &str, requests: impl Into<Arc<[C]>>) -> Result<C::Reply> {
        self.ask_with_status(map, requests.into()).await.map_err(|status| self.error(status))
    }

    pub async fn ask_with_status<C: Call>(&self, map: &str, requests: Arc<[C]>) -> tonic::Result<C::Reply> {
        let keep = |kept: &mut Option<C::Reply>, reply| {
            *kept = Some(reply);
            Ok(())
        };
        let reply = self.attempts(map, requests, keep).await?.ok().flatten();
        reply.ok_or_else(|| Status::unavailable("it sent no reply"))
    }
}

pub(super) fn cut_short() -> Error {
    Error::new(ErrorKind::Unavailable, "the daemon's reply was cut short".into())
}
