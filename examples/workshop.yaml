# A room of 6 x 4 m. The wall down its middle has a gap of 0.4 m, and a door of 1 m further north.
image: workshop.png
resolution: 0.05
origin: [-3.0, -2.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
