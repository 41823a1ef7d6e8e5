-- The terrain that the checker uses, so that you are free to edit assets/heightmap.lua.
-- It is small, to be quick, and oblong, so that swapping rows and columns shows.

columns, rows, cell = 112, 80, 30

function height(x, y)
  return 150 * fbm(x / 1500, y / 1500, 5, 3) + 45 * ridged(x / 500, y / 500, 3, 4)
end
