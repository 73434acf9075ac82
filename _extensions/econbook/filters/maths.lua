-- Maths that would be set badly as it is written, above all by Pandoc's converter for the PDF.

local M = {}

-- 18,671.27 and 1.95e-05 are single numbers, not a list and a subtraction.
local function join_numbers(tex, join)
  tex = tex:gsub("%d[%d.]*e[-+]%d%d+", "\\text{%0}")
  return (tex:gsub("%d[%d,]*,%d%d%d%f[%D][.%d]*", join))
end

local function plain_commas(number)
  return (number:gsub(",", "{,}"))
end

-- Bars come in pairs, and a name such as Var or ln stands a little apart from a letter beside it.
local function space_as_tex(tex)
  if not (tex:find("\\|") or tex:find("\\left|") or tex:find("\\[Bb]ig+l?|") or tex:find("{array}")) then
    tex = tex:gsub("|([^|]-)|", "\\lvert %1\\rvert ")
  end
  tex = tex:gsub("([%d)])%s*\\operatorname", "%1\\,\\operatorname")
  return (tex:gsub("%f[%a\\](%a+)%s*\\operatorname", "%1\\,\\operatorname"))
end

local function unboxed(tex)
  local body, rest = tex:match("^%s*\\boxed(%b{})(.*)$")
  if body and rest:match("^[%s.,]*$") then
    return body:sub(2, -2)
  end
end

-- Pandoc writes \underset as a subscript, so it crosses as a bracket and is renamed after.
local function keep_underset(math)
  local tex, count = math.text:gsub("\\underset(%b{})(%b{})", "\\overbracket%2^%1")
  if count == 0 then
    return math
  end
  local typst = pandoc.write(pandoc.Pandoc(pandoc.Plain(pandoc.Math(math.mathtype, tex))), "typst")
  return pandoc.RawInline("typst", (typst:gsub("overbracket%(", "underset("):gsub("\n$", "")))
end

function M.for_pdf(math)
  math.text = join_numbers(space_as_tex(math.text), "\\text{%0}")
  math.text = math.text:gsub("\\begin{cases}.-\\end{cases}", function(cases)
    return (cases:gsub("&", "&\\quad "))
  end)
  -- A sign that continues a broken line is an operator, and needs a space after it.
  math.text = math.text:gsub("(&%s*\\q?quad%s*[+-])", "%1\\:"):gsub("(\\\\%s*&%s*[+-] )", "%1\\:")
  local body = math.mathtype == "DisplayMath" and unboxed(math.text)
  if body then
    local raw = pandoc.RawInline
    return { raw("typst", "#boxed["), keep_underset(pandoc.Math("DisplayMath", body)), raw("typst", "]") }
  end
  return keep_underset(math)
end

-- A display gets a frame of its own to scroll in, with its number at the margin.
local function display(math)
  local tex, number = math.text:match("^(.*) \\qquad(%([%w.]+%))$")
  math.text = tex or math.text
  local parts = { pandoc.Span(math, { class = "equation-frame" }) }
  parts[2] = number and pandoc.Span(number, { class = "equation-number" })
  return pandoc.Span(parts, { class = "equation" })
end

function M.for_site(math)
  math.text = join_numbers(math.text, plain_commas)
  return math.mathtype == "DisplayMath" and display(math) or math
end

return M
