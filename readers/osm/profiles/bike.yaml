# `astar profile car` explains each setting.
name: bike

modes: [bicycle, vehicle]
open: [yes, permissive, designated, official, discouraged, dismount, optional_sidepath]
local: [destination, private, delivery, customers, residents, permit]

speeds:
  cycleway: 18
  trunk: 16
  trunk_link: 16
  primary: 16
  primary_link: 16
  secondary: 16
  secondary_link: 16
  tertiary: 16
  tertiary_link: 16
  unclassified: 16
  residential: 16
  road: 16
  living_street: 12
  service: 14
  track: 12
  path: 12
  ferry: 10
speeds_if_permitted: {footway: 10, pedestrian: 8, bridleway: 10, busway: 16, steps: 2, motorway: 16, motorway_link: 16}
needs_permission:
  motorroad: [yes]

zones: {walk: 7}
caps:
  bicycle: {dismount: 4}
  surface: {sett: 10, cobblestone: 8, unpaved: 12, gravel: 10, dirt: 10, ground: 10, grass: 6, sand: 4, mud: 4}
  smoothness: {very_bad: 8, horrible: 5, very_horrible: 4, impassable: 0}
  impassable: {yes: 0}

passable_barriers:
  [no, entrance, gate, lift_gate, swing_gate, sliding_gate, toll_booth, border_control, cattle_grid, sally_port,
   height_restrictor, arch, kerb, bollard, block, planter, cycle_barrier, motorcycle_barrier, bus_trap, sump_buster,
   wicket_gate, chain]

two_way_if:
  cycleway: &opposite [opposite, opposite_lane, opposite_track, opposite_share_busway]
  cycleway:left: *opposite
  cycleway:right: *opposite
  cycleway:left:oneway: &against [-1, no]
  cycleway:right:oneway: *against

left_turn: 4
right_turn: 2
u_turn: 8
traffic_signals: 4
turns_round_at_junctions: true
turns_round_at_stops: true
