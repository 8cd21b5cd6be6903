#include "model/script/advice.h"

#include "model/core/text.h"

namespace topple::script {

std::string withAdvice(std::string message) {
    constexpr const char* kOneScript = "put the code into this script";
    constexpr const char* kNumbers = "keep the numbers in a table";
    static const std::vector<std::pair<const char*, const char*>> leftOut{
        {"global 'os'", "time() gives the run's seconds, and math.random needs no seed"},
        {"global 'io'", "use print() and show(), and keep data in custom properties"},
        {"global 'coroutine'", "use after() and every(), which can be saved and rewound"},
        {"global 'require'", kOneScript},
        {"global 'dofile'", kOneScript},
        {"global 'loadfile'", kOneScript},
        {"global 'package'", kOneScript},
        {"global 'load'", "keep functions in a table, and look them up by name"},
        {"global '_G'", "keep the values in a table of your own"},
        {"global 'debug'", "use print(); an error names its line"},
        {"global 'warn'", "use print()"},
        {"global 'collectgarbage'", "memory is collected without it"},
        {"global 'unpack'", "use table.unpack"},
        {"field 'pack'", kNumbers},
        {"field 'packsize'", kNumbers},
        {"field 'getn'", "use #"}};
    for (const auto& [place, advice] : leftOut) {
        if (message.ends_with(fmt::format("a nil value ({})", place)))
            return fmt::format("{}; Topple's Lua leaves that out: {}", message, advice);
    }
    return message;
}

} // namespace topple::script
