-- The landscape of the terrain worksheet. Edit it and save while a step runs, and see it change.
-- docs/formats/terrain.md lists what a script may use.

columns, rows = 257, 257
cell = 24 -- metres from one height to the next

local SEED = 11
local SIDE = (columns - 1) * cell

-- 0 below `from`, 1 above `to`, and a smooth slope between.
local function ramp(from, to, value)
  local t = math.max(0, math.min(1, (value - from) / (to - from)))
  return t * t * (3 - 2 * t)
end

-- The height in metres, x metres east and y metres south of the north-west corner.
function height(x, y)
  local u, v = x / SIDE, y / SIDE

  -- Bending the coordinates first makes ridges wander and the shore ragged.
  u, v = u + 0.04 * fbm(3 * u, 3 * v, 3, SEED + 1), v + 0.04 * fbm(3 * u, 3 * v, 3, SEED + 2)

  local island = ramp(0.50, 0.26, math.sqrt((u - 0.5) ^ 2 + (v - 0.5) ^ 2))
  local range = ramp(0.40, 0.02, math.sqrt(0.6 * (u - 0.5) ^ 2 + 1.5 * (v - 0.42) ^ 2))
  local peaks = (0.5 + 0.5 * ridged(2.1 * u, 2.1 * v, 3, SEED)) ^ 1.7
  local crags = ridged(11 * u, 11 * v, 3, SEED + 4)
  local hills = 0.5 + 0.5 * fbm(5 * u, 5 * v, 4, SEED + 3)

  -- Whatever would lie below 0 is sea.
  return math.max(0, island * (170 * hills + (100 + 680 * range) * peaks + (6 + 40 * range) * crags) - 45)
end
