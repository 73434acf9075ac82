-- Maths that Pandoc's converter would set badly.

local M = {}
local LONG_INLINE = 24 -- characters of TeX that may be too wide for a phone

-- 18,671.27 and 1.95e-05 are single numbers, not a list and a subtraction.
local function join_numbers(tex, join)
  tex = tex:gsub("%d[%d.]*e[-+]%d%d+", "\\text{%0}")
  return (tex:gsub("%d[%d,]*,%d%d%d%f[%D][.%d]*", join))
end

local function plain_commas(number)
  return (number:gsub(",", "\\mathord{,}"))
end

local function unboxed(tex)
  local body, rest = tex:match("^%s*\\boxed(%b{})(.*)$")
  if body and rest:match("^[%s.,]*$") then
    return body:sub(2, -2)
  end
end

function M.for_pdf(math)
  math.text = join_numbers(math.text, "\\text{%0}")
  local body = math.mathtype == "DisplayMath" and unboxed(math.text)
  if body then
    local raw = pandoc.RawInline
    return { raw("typst", "#boxed["), pandoc.Math("DisplayMath", body), raw("typst", "]") }
  end
  return math
end

-- A display gets a frame of its own to scroll in, with its number at the margin.
local function display(math)
  local tex, number = math.text:match("^(.*) \\qquad(%([%w.]+%))$")
  math.text = tex or math.text
  local parts = { pandoc.Span(math, { class = "equation-frame" }) }
  parts[2] = number and pandoc.Span(number, { class = "equation-number" })
  return pandoc.Span(parts, { class = "equation" })
end

-- Browsers never break a line inside maths, and gladly break it before the comma that follows.
local function inline(inlines, i)
  local long, parts = #inlines[i].text > LONG_INLINE, { inlines[i] }
  if inlines[i + 1] and inlines[i + 1].t == "Str" then
    parts[2] = inlines:remove(i + 1)
  end
  if long or parts[2] then
    return pandoc.Span(parts, { class = long and "inline-maths long" or "inline-maths" })
  end
  return inlines[i]
end

function M.for_site(inlines)
  local changed = false
  for i = #inlines, 1, -1 do
    local math = inlines[i]
    if math.t == "Math" then
      math.text = join_numbers(math.text, plain_commas)
      inlines[i] = math.mathtype == "DisplayMath" and display(math) or inline(inlines, i)
      changed = true
    end
  end
  return changed and inlines or nil
end

return M
