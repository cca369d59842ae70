local helper = { edition = "edition 0." }

---@return string
function helper.word()
    return "word-" .. math.random(1, 1000000000)
end

return helper
