-- What differs on paper: no folded code, and an index.

local M = {}
local SHORT_PARAGRAPH = 130 -- words and spaces: about five lines

function M.code(block)
  local fold = block.attributes["code-fold"]
  if fold and fold ~= "false" then
    return {}
  end
end

-- A short paragraph stays on the page of the display that it leads into.
function M.keep_with_display(blocks)
  for i = 2, #blocks do
    local lead, first = blocks[i - 1], blocks[i].t == "Para" and blocks[i].content[1]
    local display = first and first.t == "Math" and first.mathtype == "DisplayMath"
    if display and lead.t == "Para" and #lead.content < SHORT_PARAGRAPH and lead.content[1].t ~= "Math" then
      lead.content:insert(1, pandoc.RawInline("typst", "#block(sticky: true, width: 100%)["))
      lead.content:insert(pandoc.RawInline("typst", "]"))
    end
  end
  return blocks
end

-- Calls a function of pdf/index.typ with a term's plain name, the term, and any other.
function M.call(name, term, other)
  local plain = quarto.json.encode((pandoc.utils.stringify(term):gsub("\\", "")))
  local function raw(text)
    return pandoc.Inlines({ pandoc.RawInline("typst", text) })
  end
  return raw("#" .. name .. "(" .. plain .. ")[") .. term .. (other and raw("][") .. other or {}) .. raw("];")
end

-- Bold marks a term being defined, so each bold phrase is an entry in the index.
function M.term(strong)
  return M.call("term", strong.content)
end

-- A link to a file of the site leads nowhere in the PDF.
function M.link(link)
  if not link.target:match("^#") and not link.target:match("^%a+:") and not link.target:match("%.qmd") then
    return link.content
  end
end

-- Pandoc writes a space in a file's name as %20, which Typst takes literally.
function M.image(image)
  image.src = image.src:gsub("%%20", " ")
  return image
end

return M
