-- Runs before a terrain script, and takes away whatever could reach outside it or outlast its time.
--
-- The clock is checked between Lua's own instructions. So what has to go, besides files and
-- modules, is any way to spend long inside one call to C, or to catch the error that stops a script.

local check_clock, show, has_own_length = ...
local error, select, rawget, rawlen, tostring, type = error, select, rawget, rawlen, tostring, type
local set_metatable, protected, rep, concat = setmetatable, pcall, string.rep, table.concat
local LONGEST = 1000000

dofile, loadfile, load, collectgarbage, xpcall, warn = nil
-- A pattern can backtrack for years.
string.find, string.match, string.gmatch, string.gsub, string.dump = nil
table.move = nil

function string.rep(text, count, separator)
  if count > LONGEST then error("string.rep repeats at most " .. LONGEST .. " times", 2) end
  return rep(text, count, separator)
end

for _, name in ipairs { "insert", "remove", "sort" } do
  local unguarded = table[name]
  table[name] = function(list, ...)
    if type(list) == "table" and (rawlen(list) > LONGEST or has_own_length(list)) then
      error("table." .. name .. " takes a plain list of at most " .. LONGEST .. " items", 2)
    end
    return unguarded(list, ...)
  end
end

-- Lua does not check the clock in a finaliser.
function setmetatable(object, metatable)
  if metatable and rawget(metatable, "__gc") ~= nil then error("a script cannot use __gc", 2) end
  return set_metatable(object, metatable)
end

local function unless_late(...)
  check_clock()
  return ...
end

function pcall(...)
  return unless_late(protected(...))
end

function print(...)
  local words = {}
  for i = 1, select("#", ...) do words[i] = tostring((select(i, ...))) end
  show(concat(words, "  "))
end

-- The same script makes the same terrain every time.
math.randomseed(0)
