-- Spares Quarto's filters work whose outcome is known. A page is the same without this file.

-- Each fold's summary would go through a whole reader and its filters.
local read = _G.string_to_quarto_ast_inlines
function _G.string_to_quarto_ast_inlines(text, ...)
  return text:match("^%a[%a ]*%a$") and pandoc.Inlines(text) or read(text, ...)
end

-- Each cell would be asked about margins for each kind of float, though few books have any.
local function has_margins(names)
  return names:find("column") or names:find("location") or names:find("margin")
end
local place, anywhere = _G.resolveColumnClassesForCodeCell, false
function _G.resolveColumnClassesForCodeCell(cell)
  return (anywhere or has_margins(tostring(cell.attr))) and place(cell) or nil
end

function Meta(meta)
  for name in pairs(meta) do
    anywhere = anywhere or has_margins(name)
  end
end
