-- The links from a numbered chapter to its notebook.

local M = {}
-- The branch that .github/workflows/pages.yml publishes the notebooks to.
local BRANCH = "econbook-notebooks"

-- Pandoc has read the setting as prose, in which hyphens make dashes and underscores emphasis.
local function as_typed(setting)
  local function between(mark)
    return function(element)
      return pandoc.Str(mark .. pandoc.utils.stringify(element) .. mark)
    end
  end
  local inlines = pandoc.Inlines(setting):walk({ Emph = between("_"), Strong = between("__") })
  return (pandoc.utils.stringify(inlines):gsub("—", "---"):gsub("–", "--"))
end

-- "owner/name", if the book's `repo-url` is a repository on GitHub.
local function github_repository(meta)
  local address = as_typed(meta.book and meta.book["repo-url"] or "")
  local host, path = address:match("^https?://([^/]+)/([%w_-]+/[%w_.-]+)/*$")
  if host and host:lower():gsub("^www%.", "") == "github.com" then
    return (path:gsub("%.git$", ""))
  end
end

local function encoded(name)
  return (name:gsub("[^A-Za-z0-9_.-]", function(byte)
    return ("%%%02X"):format(byte:byte())
  end))
end

-- The build writes a notebook for each page whose first link here is to one.
function M.add_links(doc)
  local stem = pandoc.path.split_extension(pandoc.path.filename(quarto.doc.input_file))
  if not stem:match("^%d") or stem == "404" then
    return
  end
  local file = stem .. ".ipynb"
  local attributes = pandoc.Attr("", {}, { { "download", "" }, { "data-noresolveinput", "true" } })
  local links = pandoc.Inlines(pandoc.Link("Download this chapter as a notebook", "/notebooks/" .. file, "", attributes))
  local repository = github_repository(doc.meta)
  if repository then
    local address = ("https://colab.research.google.com/github/%s/blob/%s/%s"):format(repository, BRANCH, encoded(file))
    links:extend({ pandoc.Str(" · "), pandoc.Link("Open in Colab", address) })
  end
  doc.blocks:insert(1, pandoc.Div(pandoc.Plain(links), { class = "notebook-link" }))
end

return M
