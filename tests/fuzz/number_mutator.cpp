// Nearly every change of bytes breaks JSON before a reader sees it. So most of the time, a number is changed instead.

#include <QByteArray>

#include <array>
#include <cstring>
#include <random>
#include <vector>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace {

constexpr std::array kAwkwardValues{
    "0",       "1",     "-1",   "2",    "3",       "0.5",  "1e-40", "1e-9",     "0.001",      "0.002",      "0.006",
    "0.29999", "0.999", "100",  "1000", "19999",   "-2e4", "1e6",   "-1e6",     "1e12",       "1e29",       "3e38",
    "1e300",   "-0.0",  "null", "true", "\"nan\"", "[]",   "{}",    "16777215", "4294967296", "-2147483648"};

/// The offset and length of each number that stands as a value.
std::vector<std::pair<qsizetype, qsizetype>> numbersIn(const QByteArray& text) {
    std::vector<std::pair<qsizetype, qsizetype>> numbers;
    for (qsizetype i = 1; i < text.size(); ++i) {
        const auto length = qsizetype(std::strspn(text.constData() + i, "0123456789.-+e"));
        if (length > 0 && text[i] != 'e' && QByteArrayView(" :,[").contains(text[i - 1]))
            numbers.emplace_back(i, length);
        i += length;
    }
    return numbers;
}

} // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    std::mt19937 random(seed);
    QByteArray text(reinterpret_cast<const char*>(data), qsizetype(size));
    const auto numbers = numbersIn(text);
    if (numbers.empty() || !(text.startsWith('{') || text.startsWith('[')) || random() % 4 == 0)
        return LLVMFuzzerMutate(data, size, maxSize);
    const auto [offset, length] = numbers[random() % numbers.size()];
    text.replace(offset, length, kAwkwardValues[random() % kAwkwardValues.size()]);
    if (std::size_t(text.size()) > maxSize)
        return LLVMFuzzerMutate(data, size, maxSize);
    std::memcpy(data, text.constData(), std::size_t(text.size()));
    return std::size_t(text.size());
}
