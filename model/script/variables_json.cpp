#include "model/script/variables.h"

#include "model/script/worklist.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <charconv>

// The half of Variables that writes and reads them.

namespace topple::script {
namespace {

/// Deeper tables are listed apart, which keeps the file's nesting within its limit.
constexpr int kMaxNesting = 6;

/// Empty unless it is text that JSON keeps as it is.
std::optional<QString> asText(std::string_view bytes) {
    const QString text = QString::fromUtf8(bytes);
    return text.toStdString() == bytes && !text.contains(QChar(0)) ? std::optional(text) : std::nullopt;
}

QJsonObject tagged(const QString& tag, const QJsonValue& value) {
    return {{tag, value}};
}

} // namespace

template <class Visit>
void Variables::forEach(const Visit& visit) {
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, globals_);
    const int globals = lua_gettop(lua_);
    for (int i = 1, count = pushSortedKeys(lua_, globals); i <= count; ++i) {
        lua_rawgeti(lua_, globals + 1, i);
        const std::string key(bytesAt(lua_, -1));
        lua_rawget(lua_, globals);
        visit(key, false);
        lua_settop(lua_, globals + 1);
    }
    for (const auto& [key, local] : locals_) {
        lua_settop(lua_, globals - 1);
        pushLocal(local);
        visit(key, true);
    }
    lua_settop(lua_, globals - 1);
}

class Variables::Writer {
public:
    explicit Writer(Variables& variables) : owner_(variables), lua_(variables.lua_), listed_(lua_) {}

    QJsonObject write() {
        std::array<QJsonObject, 2> parts;
        for (const QString& key : owner_.loaded_["globals"].toObject().keys())
            parts[0][key] = QJsonValue::Null;
        owner_.forEach(
            [&](const std::string& key, bool isLocal) { parts[isLocal][QString::fromStdString(key)] = valueOf(0); });
        QJsonArray tables;
        while (listed_.next())
            tables << contentsOf(0);
        return {{"globals", parts[0]}, {"locals", parts[1]}, {"tables", tables}};
    }

private:
    /// That on top of the stack, where it stays.
    QJsonValue valueOf(int nesting) {
        const void* address = lua_topointer(lua_, -1);
        switch (lua_type(lua_, -1)) {
        case LUA_TNIL: return QJsonValue::Null;
        case LUA_TBOOLEAN: return lua_toboolean(lua_, -1) != 0;
        case LUA_TNUMBER:
            return lua_isinteger(lua_, -1) ? QJsonValue(qint64(lua_tointeger(lua_, -1)))
                                           : floatOf(lua_tonumber(lua_, -1));
        case LUA_TSTRING: {
            const std::string_view bytes = bytesAt(lua_, -1);
            if (const auto text = asText(bytes))
                return *text;
            return tagged("$bytes", QString(QByteArray(bytes.data(), qsizetype(bytes.size())).toHex()));
        }
        case LUA_TLIGHTUSERDATA: {
            const ItemRef item = *itemAt(lua_, -1);
            const QJsonValue id = qint64(item.id);
            return tagged(QString('$') + infoOf(item.kind).one,
                          item.kind == ItemKind::Shape ? QJsonArray{id, qint64(item.index)} : id);
        }
        case LUA_TTABLE: {
            if (owner_.uses_.at(address) == 1 && nesting < kMaxNesting)
                return contentsOf(nesting + 1);
            int& number = numbers_[address];
            if (number == 0)
                number = listed_.add();
            return tagged("$table", number);
        }
        default: return tagged("$function", QString::fromStdString(owner_.names_.at(address)));
        }
    }

    /// JSON would lose the difference between 1.0 and 1, and has no infinity.
    static QJsonValue floatOf(double number) {
        if (std::isfinite(number) && number != std::floor(number))
            return number;
        std::array<char, 32> text{};
        std::to_chars(text.data(), text.data() + text.size() - 1, number);
        return tagged("$float", text.data());
    }

    QJsonValue contentsOf(int nesting) {
        const int table = lua_gettop(lua_);
        QJsonArray list;
        QJsonArray pairs;
        std::vector<QString> words;
        bool isList = true;
        for (int i = 1, count = pushSortedKeys(lua_, table); i <= count; ++i) {
            lua_rawgeti(lua_, table + 1, i);
            const QJsonValue key = valueOf(nesting);
            isList &= lua_isinteger(lua_, -1) && lua_tointeger(lua_, -1) == i;
            if (key.isString() && !key.toString().startsWith('$'))
                words.push_back(key.toString());
            lua_rawget(lua_, table);
            list << valueOf(nesting);
            if (!isList || !pairs.isEmpty()) {
                for (qsizetype earlier = pairs.size(); earlier + 1 < i; ++earlier)
                    pairs.append(QJsonValue(QJsonArray{earlier + 1, list[earlier]}));
                pairs.append(QJsonValue(QJsonArray{key, list.last()}));
            }
            lua_pop(lua_, 1);
        }
        lua_settop(lua_, table);
        if (isList)
            return list;
        if (std::ssize(words) < list.size())
            return tagged("$pairs", pairs);
        QJsonObject record;
        for (qsizetype i = 0; i < list.size(); ++i)
            record[words[i]] = list[i];
        return record;
    }

    Variables& owner_;
    lua_State* lua_;
    Worklist listed_;
    std::unordered_map<const void*, int> numbers_;
};

void Variables::dropUnchanged(QJsonObject& captured, bool (*mayGo)(const QJsonValue&)) const {
    for (const char* part : {"globals", "locals"}) {
        QJsonObject values = captured[part].toObject();
        const QJsonObject before = loaded_[part].toObject();
        for (auto old = before.begin(); old != before.end(); ++old) {
            if (values.value(old.key()) == *old && mayGo(*old))
                values.remove(old.key());
        }
        captured[part] = values;
    }
}

QJsonObject Variables::capture() {
    excess();
    QJsonObject captured = Writer(*this).write();
    // Functions that are where the source puts them would only be clutter.
    dropUnchanged(captured, [](const QJsonValue& value) { return value["$function"].isString(); });
    return captured;
}

QJsonObject Variables::captureChanges() {
    QJsonObject captured = capture();
    dropUnchanged(captured, [](const QJsonValue& value) {
        return !QJsonDocument(QJsonArray{value}).toJson().contains("\"$table\"");
    });
    return captured;
}

class Variables::Reader {
public:
    explicit Reader(Variables& variables) : owner_(variables), lua_(variables.lua_), listed_(lua_gettop(lua_) + 1) {}

    void read(const QJsonObject& captured) {
        lua_checkstack(lua_, kStackRoom);
        const QJsonArray tables = captured["tables"].toArray();
        const qsizetype count = std::min<qsizetype>(tables.size(), kMaxValues);
        lua_newtable(lua_);
        for (qsizetype i = 1; i <= count; ++i) {
            lua_newtable(lua_);
            lua_rawseti(lua_, listed_, i);
        }
        for (qsizetype i = 1; i <= count; ++i) {
            lua_rawgeti(lua_, listed_, i);
            fill(tables[i - 1], 0);
            lua_pop(lua_, 1);
        }
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, owner_.globals_);
        fillRecord(captured["globals"].toObject(), 0);
        const QJsonObject locals = captured["locals"].toObject();
        for (const auto& [key, local] : owner_.locals_) {
            if (const QJsonValue value = locals[QString::fromStdString(key)]; !value.isUndefined()) {
                owner_.pushNamed(local.function);
                push(value, 0);
                lua_setupvalue(lua_, -2, local.upvalue);
                lua_pop(lua_, 1);
            }
        }
        lua_settop(lua_, listed_ - 1);
    }

private:
    void push(const QJsonValue& value, int nesting) {
        const QJsonObject object = value.toObject();
        if (++values_ > 4 * kMaxValues || value.isNull() || value.isUndefined()) {
            lua_pushnil(lua_);
        } else if (value.isBool()) {
            lua_pushboolean(lua_, value.toBool());
        } else if (value.isDouble()) {
            const bool isWhole = value.toInteger(0) == value.toInteger(1);
            isWhole ? lua_pushinteger(lua_, value.toInteger()) : lua_pushnumber(lua_, value.toDouble());
        } else if (value.isString()) {
            pushText(lua_, value.toString());
        } else if (object.size() == 1 && object.begin().key().startsWith('$') && !object.contains("$pairs")) {
            pushTagged(object.begin().key().mid(1), *object.begin());
        } else {
            lua_newtable(lua_);
            if (nesting < kMaxNesting)
                fill(value, nesting + 1);
        }
    }

    void pushTagged(const QString& tag, const QJsonValue& value) {
        const QByteArray text = value.toString().toUtf8();
        std::optional<ItemKind> kind;
        ItemTypes::forEach([&]<class Item>() { kind = tag == Traits<Item>::info.one ? kKindOf<Item> : kind; });
        if (double number = 0; tag == "float" && std::from_chars(text.begin(), text.end(), number).ec == std::errc()) {
            lua_pushnumber(lua_, number);
        } else if (tag == "bytes") {
            const QByteArray bytes = QByteArray::fromHex(text);
            lua_pushlstring(lua_, bytes.constData(), bytes.size());
        } else if (tag == "table") {
            lua_rawgeti(lua_, listed_, value.toInteger());
        } else if (tag == "function") {
            owner_.pushNamed(text.toStdString());
        } else if (kind) {
            const bool isShape = kind == ItemKind::Shape;
            pushItem(lua_, {*kind, std::uint32_t((isShape ? value[0] : value).toInteger()),
                            isShape ? std::uint32_t(value[1].toInteger()) : 0});
        } else {
            lua_pushnil(lua_);
        }
    }

    /// These two fill the table on top of the stack.
    void fillRecord(const QJsonObject& record, int nesting) {
        for (auto member = record.begin(); member != record.end(); ++member) {
            pushText(lua_, member.key());
            push(*member, nesting);
            lua_rawset(lua_, -3);
        }
    }

    void fill(const QJsonValue& contents, int nesting) {
        for (lua_Integer place = 0; const QJsonValueConstRef element : contents.toArray()) {
            push(element, nesting);
            lua_rawseti(lua_, -2, ++place);
        }
        if (!contents["$pairs"].isArray())
            return fillRecord(contents.toObject(), nesting);
        for (const QJsonValueConstRef element : contents["$pairs"].toArray()) {
            const QJsonValue pair = element;
            push(pair[0], nesting);
            const bool isKey =
                !lua_isnil(lua_, -1) && !(lua_type(lua_, -1) == LUA_TNUMBER && std::isnan(lua_tonumber(lua_, -1)));
            push(pair[1], nesting);
            isKey ? lua_rawset(lua_, -3) : lua_pop(lua_, 2);
        }
    }

    Variables& owner_;
    lua_State* lua_;
    int listed_;
    int values_ = 0;
};

void Variables::restore(const QJsonObject& captured) {
    Reader(*this).read(captured);
}

} // namespace topple::script
