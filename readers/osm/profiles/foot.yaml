# `astar profile car` explains each setting.
name: foot

modes: [foot]
open: [yes, permissive, designated, official, discouraged]
local: [destination, private, delivery, customers, residents, permit]

speeds:
  footway: 5
  pedestrian: 5
  path: 5
  steps: 2.5
  corridor: 5
  platform: 5
  elevator: 2.5
  track: 5
  bridleway: 5
  cycleway: 5
  living_street: 5
  service: 5
  road: 5
  residential: 5
  unclassified: 5
  tertiary: 5
  tertiary_link: 5
  secondary: 5
  secondary_link: 5
  primary: 5
  primary_link: 5
  trunk: 5
  trunk_link: 5
  ferry: 10
speeds_if_permitted: {busway: 5, motorway: 5, motorway_link: 5}
needs_permission:
  motorroad: [yes]

caps:
  surface: {sand: 3.5, mud: 3}
  sac_scale: {demanding_mountain_hiking: 2, alpine_hiking: 0, demanding_alpine_hiking: 0, difficult_alpine_hiking: 0}
  impassable: {yes: 0}

passable_barriers:
  [no, entrance, gate, lift_gate, swing_gate, sliding_gate, toll_booth, border_control, cattle_grid, sally_port,
   height_restrictor, arch, kerb, bollard, block, planter, cycle_barrier, motorcycle_barrier, bus_trap, sump_buster,
   wicket_gate, chain, stile, horse_stile, kissing_gate, turnstile, full-height_turnstile, hampshire_gate, log,
   jersey_barrier]

obeys_traffic_rules: false
turns_round_at_junctions: true
turns_round_at_stops: true
