-- Gives each self-check and exercise an identity, under which the browser remembers its answer.

local site = require("site")
local M = {}
local identities, list_file = pandoc.List(), nil

local function write_list()
  local file = assert(io.open(list_file, "w"))
  local quoted = identities:map(quarto.json.encode)
  file:write("bookProgress.list([", table.concat(quoted, ","), "]);\n")
  file:close()
end

-- Each page publishes the list of its questions, so that the menu on other pages counts only those.
function M.prepare()
  local page = pandoc.path.make_relative(quarto.doc.input_file, quarto.project.directory)
  page = pandoc.path.split_extension(page):gsub("\\", "/")
  -- Quarto copies this file once Pandoc has finished, and removes its folder afterwards.
  list_file = os.getenv("QUARTO_FILTER_DEPENDENCY_FILE") .. ".js"
  write_list()
  site.add_script("progress", { "../html/memory.js", "../html/progress.js" })
  quarto.doc.add_html_dependency({
    name = "econbook-questions",
    resources = { { name = page .. ".js", path = list_file } },
  })
end

-- A digest of the words, maths and code alone: a cell's number and a line break are no part of it.
function M.identify(blocks)
  local words = {}
  local function note(element)
    words[#words + 1] = element.text:gsub("%s+", " ")
  end
  pandoc.Blocks(blocks):walk({ traverse = "topdown", Str = note, Math = note, Code = note, CodeBlock = note })
  local identity = table.concat(words, " ")
  repeat -- until it differs from that of a twin on the same page
    identity = pandoc.utils.sha1(identity):sub(1, 10)
  until not identities:includes(identity)
  identities:insert(identity)
  write_list()
  return identity
end

return M
