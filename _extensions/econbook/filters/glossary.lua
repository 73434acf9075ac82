-- Fills a ::: {#glossary} div with the list that econbook makes of the book's defined terms.

local boxes = require("boxes")
local paper = require("paper")
local M = {}

local function markdown()
  local root = quarto.project.directory
  local staged = io.open(root .. "/_econbook/glossary.md")
  if staged then
    return staged:read("a"), staged:close()
  end
  return pandoc.pipe(os.getenv("QUARTO_PYTHON") or "python", { "-P", "-m", "econbook", "glossary", root }, "")
end

-- On paper a definition is found by its page, and each other name goes into the index.
local function for_paper(item)
  local written
  local entry = pandoc.DefinitionList({ item }):walk({
    Link = function(link)
      if link.classes:includes("defined-at") then
        written = link.content[1].content
        return paper.call("defined-at", written)
      end
    end,
  })
  return entry:walk({
    Span = function(span)
      return span.classes:includes("other-name") and paper.call("other-name", span.content, written) or nil
    end,
  })
end

function M.fill(div)
  div.content:extend(boxes.read((markdown())))
  if boxes.in_pdf then
    local function list(entries)
      return entries.content:map(for_paper)
    end
    return boxes.typst_call("glossary", { div.content:walk({ DefinitionList = list }) })
  end
  return div:walk({
    Span = function(span)
      return span.classes:includes("written") and {} or nil
    end,
  })
end

return M
