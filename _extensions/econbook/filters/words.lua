-- Quarto's filters visit every word and space many times over, so plain runs of them are joined.

local M = {}

-- A run starts and ends with a word, and leaves alone the word that touches other markup.
-- Braces are left too: Quarto looks for labels such as {#eq-name} word by word.
function M.join(block)
  local joined, run = {}, nil
  local function flush()
    if run then
      local spaced = run[#run] == " " and table.remove(run)
      joined[#joined + 1] = pandoc.Str(table.concat(run))
      joined[#joined + 1] = spaced and pandoc.Space() or nil
      run = nil
    end
  end
  local after_space = false
  for _, inline in ipairs(block.content) do
    local tag = inline.t
    local space = tag == "Space" or tag == "SoftBreak"
    local word = tag == "Str" and inline.text
    if word and word:find("[{}]") then
      return nil
    elseif word and (run or after_space) then
      run = run or {}
      run[#run + 1] = word
    elseif space and run then
      run[#run + 1] = " "
    else
      flush()
      joined[#joined + 1] = inline
    end
    after_space = space
  end
  flush()
  block.content = joined
  return block
end

return M
