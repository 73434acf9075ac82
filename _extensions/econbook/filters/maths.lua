-- Maths that Pandoc's converter would set badly.

local M = {}

-- 18,671.27 and 1.95e-05 are single numbers, not a list and a subtraction.
local function join_numbers(tex)
  tex = tex:gsub("%d[%d.]*e[-+]%d%d+", "\\text{%0}")
  return (tex:gsub("%d[%d,]*,%d%d%d%f[%D][.%d]*", "\\text{%0}"))
end

local function unboxed(tex)
  local body, rest = tex:match("^%s*\\boxed(%b{})(.*)$")
  if body and rest:match("^[%s.,]*$") then
    return body:sub(2, -2)
  end
end

function M.for_pdf(math)
  math.text = join_numbers(math.text)
  local body = math.mathtype == "DisplayMath" and unboxed(math.text)
  if body then
    local raw = pandoc.RawInline
    return { raw("typst", "#boxed["), pandoc.Math("DisplayMath", body), raw("typst", "]") }
  end
  return math
end

-- A display gets a frame of its own to scroll in, with its number at the margin.
function M.for_site(math)
  math.text = join_numbers(math.text)
  if math.mathtype == "InlineMath" then
    return math
  end
  local tex, number = math.text:match("^(.*) \\qquad(%([%w.]+%))$")
  math.text = tex or math.text
  local parts = { pandoc.Span(math, { class = "equation-frame" }) }
  parts[2] = number and pandoc.Span(number, { class = "equation-number" })
  return pandoc.Span(parts, { class = "equation" })
end

return M
