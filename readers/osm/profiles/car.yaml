# A profile says which streets a traveller may use, and how fast. Speeds are in km/h.
# Copy this file, or begin a shorter one with "extends: car". There, a table keeps the rows that you leave out.
name: car

# The keys of the access tags that apply, the most specific first. "access" comes after them.
modes: [motorcar, motor_vehicle, vehicle]
# The values of those tags that open a way, and those that open it only to begin or end a route. All others close it.
open: [yes, permissive, designated, official, discouraged]
local: [destination, private, delivery, customers, residents, permit]

# By the value of "highway", or for route=ferry. A class that has no speed, or 0, is never used.
speeds:
  motorway: 100
  motorway_link: 50
  trunk: 80
  trunk_link: 40
  primary: 55
  primary_link: 35
  secondary: 45
  secondary_link: 30
  tertiary: 35
  tertiary_link: 25
  unclassified: 30
  residential: 25
  road: 25
  living_street: 10
  service: 15
  ferry: 10
# These classes are used only where a tag of one of the modes opens them, as motorcar=yes does.
speeds_if_permitted: {track: 15, pedestrian: 7, busway: 25}
# And so are ways with any of these tags.
needs_permission:
  service: [emergency_access]
  area: [yes]

# Where a way has a speed limit, this share of it replaces the speed of its class. With 0, a limit only caps that speed.
share_of_limit: 0.85
top_speed: 130
# The limits that zones stand for. A zone that is not here, such as PT:urban, goes by its last word.
zones:
  walk: 7
  living_street: 10
  bicycle_road: 30
  urban: 50
  rural: 80
  trunk: 100
  motorway: 120
  nsl_single: 96
  nsl_dual: 112
  nsl_restricted: 48
  AT:rural: 100
  AT:motorway: 130
  BE-BRU:urban: 30
  BE-VLG:rural: 70
  DE:living_street: 7
  DE:rural: 100
  DE:motorway: 130
  FR:motorway: 130
  GB:motorway: 112
  IT:rural: 90
  IT:motorway: 130
  PT:rural: 90
  RU:living_street: 20
  RU:urban: 60
  RU:rural: 90
  RU:motorway: 110
# The highest speed on a way with one of these tags. 0 closes it.
caps:
  surface: {sett: 40, cobblestone: 30, unpaved: 30, compacted: 50, gravel: 30, dirt: 20, ground: 20, grass: 15, sand: 10, mud: 10}
  smoothness: {bad: 40, very_bad: 20, horrible: 10, very_horrible: 0, impassable: 0}
  service: {parking_aisle: 10, driveway: 10}
  impassable: {yes: 0}

# Any other barrier stops the traveller, unless its own access tags say otherwise.
passable_barriers:
  [no, entrance, gate, lift_gate, swing_gate, sliding_gate, toll_booth, border_control, cattle_grid, sally_port,
   height_restrictor, arch, kerb]
# Metres and tonnes, to compare with maxheight and the like. There are also "length" and "axleload".
vehicle: {height: 1.8, width: 1.9, length: 4.8, weight: 2}

# Whether one-way streets and turn restrictions apply that do not name one of the modes.
obeys_traffic_rules: true
# Tags that open a one-way street in both directions.
two_way_if: {}

# Seconds. A turn at a junction costs this much at a right angle, and in proportion to 1 - cos(angle) at any other.
left_turn: 6
right_turn: 4
u_turn: 20
traffic_signals: 4
# Without these, the traveller turns round only where there is no way on, and at turning circles.
turns_round_at_junctions: false
turns_round_at_stops: false
