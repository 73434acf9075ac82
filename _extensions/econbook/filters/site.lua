-- What a page of the site loads: fonts, scripts, and the links to its notebook.

local notebook = require("notebook")

local M = {}
local SCRIPTS = pandoc.List({ "page", "menu", "reading", "references", "search" }):map(function(name)
  return "../html/" .. name .. ".js"
end)

function M.add_script(name, paths)
  local scripts = pandoc.List(paths):map(function(path)
    return { path = path, attribs = { defer = "" } }
  end)
  quarto.doc.add_html_dependency({ name = "econbook-" .. name, scripts = scripts })
end

function M.add_explorable(div)
  local kind = div.attributes.kind
  local shared = pandoc.List({ "numbers", "elements", "gestures", "chart", "core" })
  M.add_script("explorables", shared:map(function(name)
    return "../explorables/" .. name .. ".js"
  end))
  M.add_script("explorable-" .. kind, { "../explorables/" .. kind .. ".js" })
end

function M.prepare(doc)
  local folder = quarto.utils.resolve_path("../fonts/web")
  local fonts = pandoc.List(pandoc.system.list_directory(folder)):map(function(name)
    return { name = name, path = folder .. "/" .. name }
  end)
  quarto.doc.add_html_dependency({
    name = "econbook-fonts",
    stylesheets = { "../html/fonts.css" },
    resources = fonts,
  })
  M.add_script("page", SCRIPTS)
  notebook.add_links(doc)
end

return M
