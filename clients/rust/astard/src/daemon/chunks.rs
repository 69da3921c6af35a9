//! Maps as the daemon's chunks, and back.

use std::ffi::CString;

use super::replies::newer;
use super::requests::moves;
use super::v1::map_shape::Kind;
use super::v1::{self, MapChunk};
use crate::{Arc, Coordinates, Edit, GraphOptions, Map, MapInfo, Node, Point, Result, WALL};

const CHUNK_BYTES: usize = 1 << 20;

pub(super) fn split(map: &Map) -> Result<Vec<MapChunk>> {
    let (info, mut chunks) = (map.info()?, vec![MapChunk::default()]);
    let kind =
        if info.width > 0 { add_grid(&mut chunks, map, &info) } else { add_graph(&mut chunks, map, &info) };
    chunks[0].shape = Some(v1::MapShape { kind: Some(kind?) });
    Ok(chunks)
}

/// Adds as many chunks as the items need, each with a share of them. No item takes more than `bytes`.
fn add<T>(chunks: &mut Vec<MapChunk>, items: &[T], bytes: usize, push: impl Fn(&mut MapChunk, &T)) {
    for share in items.chunks((CHUNK_BYTES / bytes).max(1)) {
        let mut chunk = MapChunk::default();
        share.iter().for_each(|item| push(&mut chunk, item));
        chunks.push(chunk);
    }
}

fn add_grid(chunks: &mut Vec<MapChunk>, map: &Map, info: &MapInfo) -> Result<Kind> {
    let costs = map.costs()?;
    let weighted = costs.iter().any(|&cost| cost != 1.0 && cost != WALL);
    if weighted {
        add(chunks, &costs, 8, |chunk, &cost| chunk.costs.push(cost));
    } else if info.depth == 0 {
        add(chunks, &costs, 1, |chunk, &cost| chunk.walls.push((cost == WALL).into()));
    } else {
        let byte =
            |eight: &[f64]| eight.iter().rev().fold(0, |bits, &cost| bits << 1 | u8::from(cost == WALL));
        add(chunks, &costs.chunks(8).map(byte).collect::<Vec<_>>(), 1, |chunk, &bits| {
            chunk.wall_bits.push(bits)
        });
    }
    if info.depth > 0 {
        let (width, height, depth) = (info.width as u32, info.height as u32, info.depth as u32);
        return Ok(Kind::Voxels(v1::VoxelShape { width, height, depth, moves: moves(info.moves), weighted }));
    }
    let overlay = map.overlay()?;
    add(chunks, &overlay, 1, |chunk, &byte| chunk.overlay.push(byte));
    let MapInfo { resolution, origin, yaw, .. } = *info;
    let frame =
        v1::WorldFrame { resolution, origin_x: origin.x, origin_y: origin.y, yaw, crs: String::new() };
    Ok(Kind::Grid(v1::GridShape {
        width: info.width as u32,
        height: info.height as u32,
        moves: moves(info.moves),
        frame: (resolution != 0.0).then_some(frame),
        weighted,
        has_overlay: !overlay.is_empty(),
        ..Default::default()
    }))
}

fn add_graph(chunks: &mut Vec<MapChunk>, map: &Map, info: &MapInfo) -> Result<Kind> {
    let nodes: Vec<_> = (0..info.node_count as u32).map(Node).collect();
    if info.first_number.is_none() {
        let names = nodes.iter().map(|&node| map.node_name(node)).collect::<Result<Vec<_>>>()?;
        let longest = names.iter().map(String::len).max().unwrap_or(0);
        add(chunks, &names, longest + 4, |chunk, name| chunk.names.push(name.clone()));
    }
    if info.coordinates.is_some() {
        add(chunks, &map.positions(&nodes)?, 16, |chunk, point| {
            chunk.xs.push(point.x);
            chunk.ys.push(point.y);
        });
    }
    add(chunks, &map.arcs()?, 16, |chunk, arc| {
        chunk.tails.push(arc.tail);
        chunk.heads.push(arc.head);
        chunk.weights.push(arc.weight);
    });
    let (removed_nodes, removed_arcs) = map.removed()?;
    add(chunks, &removed_nodes, 4, |chunk, node| chunk.removed_nodes.push(node.0));
    add(chunks, &removed_arcs, 4, |chunk, &arc| chunk.removed_arcs.push(arc));
    let plan = map.street_plan()?;
    add(chunks, &plan, 1, |chunk, &byte| chunk.street_plan.push(byte));
    let streets = v1::StreetsShape { plan_bytes: plan.len() as u64, ..Default::default() };
    let coordinates = match info.coordinates {
        None => v1::Coordinates::Unspecified,
        Some(Coordinates::Planar) => v1::Coordinates::Planar,
        Some(Coordinates::Geographic) => v1::Coordinates::Geographic,
    };
    Ok(Kind::Graph(v1::GraphShape {
        node_count: info.node_count as u32,
        arc_count: info.arc_count as u32,
        coordinates: coordinates.into(),
        first_number: info.first_number,
        removed_node_count: info.removed_node_count as u32,
        removed_arc_count: info.removed_arc_count as u32,
        streets: (!plan.is_empty()).then_some(streets),
    }))
}

impl MapChunk {
    pub(super) fn append(&mut self, next: Self) {
        let Self {
            shape,
            overlay,
            walls,
            wall_bits,
            costs,
            names,
            xs,
            ys,
            tails,
            heads,
            weights,
            removed_nodes,
            removed_arcs,
            street_plan,
        } = next;
        self.shape = self.shape.take().or(shape);
        self.walls.extend(walls);
        self.wall_bits.extend(wall_bits);
        self.costs.extend(costs);
        self.overlay.extend(overlay);
        self.names.extend(names);
        self.xs.extend(xs);
        self.ys.extend(ys);
        self.tails.extend(tails);
        self.heads.extend(heads);
        self.weights.extend(weights);
        self.removed_nodes.extend(removed_nodes);
        self.removed_arcs.extend(removed_arcs);
        self.street_plan.extend(street_plan);
    }
}

pub(super) fn to_map(whole: MapChunk) -> Result<Map> {
    match whole.shape.and_then(|shape| shape.kind).ok_or_else(|| newer("a kind of map"))? {
        Kind::Grid(grid) => {
            let (width, height) = (grid.width as usize, grid.height as usize);
            let options = grid.options().ok_or_else(|| newer("a move rule"))?;
            let overlay = CString::new(whole.overlay).map_err(|_| newer("an overlay"))?;
            if grid.weighted {
                return Map::costs_under(&overlay, width, height, &whole.costs, &options);
            }
            let walls: Vec<_> = whole.walls.into_iter().map(|cell| cell != 0).collect();
            Map::walls_under(&overlay, width, height, &walls, &options)
        }
        Kind::Voxels(voxels) => {
            let size = (voxels.width as usize, voxels.height as usize, voxels.depth as usize);
            let moves = voxels.rule().ok_or_else(|| newer("a move rule"))?;
            if voxels.weighted {
                return Map::from_voxel_costs(size, &whole.costs, moves);
            }
            let bits = whole.wall_bits.iter().flat_map(|&byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
            Map::from_voxel_walls(
                size,
                &bits.take(size.0.saturating_mul(size.1).saturating_mul(size.2)).collect::<Vec<_>>(),
                moves,
            )
        }
        Kind::Graph(graph) => {
            let columns = whole.tails.into_iter().zip(whole.heads).zip(whole.weights);
            let arcs: Vec<_> = columns.map(|((tail, head), weight)| Arc { tail, head, weight }).collect();
            let names: Vec<_> = whole.names.iter().map(String::as_str).collect();
            let points: Vec<_> = whole.xs.into_iter().zip(whole.ys).map(|(x, y)| Point { x, y }).collect();
            let options = GraphOptions {
                names: graph.first_number.is_none().then_some(&names),
                points: graph.meaning().map(|_| &points[..]),
                coordinates: graph.meaning().unwrap_or_default(),
            };
            let map = Map::numbered_from(
                graph.first_number(),
                graph.node_count as usize,
                &arcs,
                &whole.street_plan,
                &options,
            )?;
            if graph.removed_node_count > 0 || graph.removed_arc_count > 0 {
                let edit = whole.removed_arcs.into_iter().fold(Edit::new(), Edit::remove_arc);
                map.edit(&whole.removed_nodes.into_iter().map(Node).fold(edit, Edit::remove_node))?;
            }
            Ok(map)
        }
    }
}
