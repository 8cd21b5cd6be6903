#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/physics/engine.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"

#include <QPainter>
#include <QSvgRenderer>

#include <random>

using namespace topple;
using namespace topple::test;

/// It stands among these tests for the sake of Qt's own renderer, which is the judge of what a drawing covers.
class SvgTest : public QObject {
    Q_OBJECT

    static QByteArray svgOf(const QByteArray& content) {
        return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 400 400'>\n" + content + "</svg>";
    }
    static QByteArray fixture(const QString& name) {
        return readFile(sourcePath("tests/fixtures/svg/" + name + ".svg"));
    }
    static const Body& named(const Scene& scene, const QString& name) {
        return *std::ranges::find(scene.bodies, toStd(name), &Body::name);
    }
    static QString refusalOf(const QByteArray& bytes) {
        try {
            readScene(bytes);
        } catch (const FileError& error) {
            return toQt(error.lines()).constFirst();
        }
        return {};
    }
    /// Of every 17th pixel, those that Qt fills wholly or not at all, and that the scene has the other way.
    static int disagreementsOver(const QByteArray& svg) {
        QSvgRenderer renderer(svg);
        QImage picture(renderer.viewBox().size(), QImage::Format_ARGB32);
        picture.fill(Qt::transparent);
        {
            QPainter painter(&picture);
            renderer.render(&painter);
        }
        const Scene scene = readScene(svg).file.design;
        int count = 0;
        for (int i = 0; i < picture.width() * picture.height(); i += 17) {
            const auto [y, x] = std::div(i, picture.width());
            const Vec2 point = Vec2{float(x) + 0.51F, -float(y) - 0.51F} / 100; // Off round numbers, where seams lie.
            bool isSolid = false;
            for (const Body& body : scene.bodies) {
                for (const Shape& shape : body.shapes)
                    isSolid |= shape.type != ShapeType::Chain &&
                               outlineContains(outlineOf(shape, 64), body.start.transform().toLocal(point));
            }
            count += isSolid ? qAlpha(picture.pixel(x, y)) == 0 : qAlpha(picture.pixel(x, y)) == 255;
        }
        return count;
    }

private Q_SLOTS:
    void coversWhatQtPaints() {
        QCOMPARE(disagreementsOver(fixture("inkscape")), 0);
        QCOMPARE(disagreementsOver(fixture("illustrator")), 0);
    }

    void randomPathsCoverWhatQtPaints() {
        std::mt19937 random(1);
        const std::vector<std::pair<char, int>> commands{{'L', 2}, {'H', 1}, {'V', 1}, {'C', 6}, {'S', 4},
                                                         {'Q', 4}, {'T', 2}, {'A', 2}, {'M', 2}};
        const QByteArrayList transforms{"", "rotate(30 200 200)", "translate(400) scale(-1,1)",
                                        "skewX(20) translate(-60,0)", "matrix(.8 .1-.2.9 60 0)"};
        for (int round = 0; round < 60; ++round) {
            QByteArray data = "M200 200";
            for (int count = 0; count < 5; ++count) {
                const auto [letter, numbers] = commands[random() % commands.size()];
                const bool relative = random() % 2;
                data += relative ? char(std::tolower(letter)) : letter;
                if (letter == 'A')
                    data += QString("%1 %2 %3 %4 %5 ")
                                .arg(20 + random() % 99)
                                .arg(20 + random() % 99)
                                .arg(random() % 180)
                                .arg(random() % 2)
                                .arg(random() % 2)
                                .toUtf8();
                for (int i = 0; i < numbers; ++i)
                    data += QByteArray::number(int(random() % 240) + (relative ? -120 : 80)) + ' ';
            }
            const QByteArray svg = svgOf("<g transform='" + transforms[round % 5] + "' fill-rule='" +
                                         (round % 2 ? "evenodd" : "nonzero") + "'><path d='" + data + "'/></g>");
            QVERIFY2(disagreementsOver(svg) == 0, svg);
        }
    }

    void keepsNamesColoursHolesAndPlainShapes() {
        const ReadResult table = readScene(fixture("inkscape"));
        QCOMPARE(toQt(table.report.lines()), {});
        QCOMPARE(table.file.design.bodies.size(), 4U);
        QCOMPARE(named(table.file.design, "cabinet").color, Color::fromRgb(0x3B4A8C));
        QCOMPARE(loopsOf(named(table.file.design, "cabinet").shapes.at(0).points).size(), 2U);
        QCOMPARE(named(table.file.design, "rail").shapes.at(0).type, ShapeType::Chain);
        VERIFY_NEAR(named(table.file.design, "left guide").start.position.x +
                        named(table.file.design, "right guide").start.position.x,
                    6, 1e-3);

        const Scene scene = readScene(fixture("illustrator"), {50}).file.design;
        QCOMPARE(named(scene, "crate_a").shapes.at(0).type, ShapeType::Box);
        VERIFY_NEAR(named(scene, "crate_a").start.angle, -kPi / 6, 1e-3);
        QVERIFY(named(scene, "wheel").shapes.at(0).radius == 0.8F &&
                named(scene, "wheel").start.position == (Vec2{6, -2}));
        QCOMPARE(scene.metadata.of(named(scene, "wheel").id).group, "cart");
        QCOMPARE(named(scene, "ring").color->text(), "#62b884cc");
        VERIFY_NEAR(areaOf(named(scene, "ring").shapes.at(0)), kPi * (1.6 * 1.6 - 0.8 * 0.8), 0.01);
    }

    void symbolIsFittedAndStylesTakeTheirTurn() {
        const Scene scene =
            readScene(
                svgOf("<style>/* } */ #b{fill:red} .x{fill:blue} rect{fill:lime} .y{fill:rgb(0,100%,255)}</style>"
                      "<symbol id='s' viewBox='0 0 10 10'><circle cx='5' cy='5' r='5' fill='currentColor'/></symbol>"
                      "<use id='a' href='#s' x='100' width='200' height='1in' color='#123'/>"
                      "<rect id='b' class='x' width='9' height='9'/><rect id='c' class='y x' fill='red' width='25%' "
                      "height='9'/>"))
                .file.design;
        QVERIFY(distance(named(scene, "a").start.position, {2, -0.48F}) < 1e-5F);
        QCOMPARE(named(scene, "a").shapes.at(0).radius, 0.48F);
        QCOMPARE(named(scene, "a").color->text() + named(scene, "b").color->text() + named(scene, "c").color->text(),
                 "#112233#ff0000#00ffff");
        QCOMPARE(named(scene, "c").shapes.at(0).width, 1.0F);
    }

    void saysWhatItLeavesOut() {
        const QString notes =
            toQt(readScene(svgOf("<text>hi</text>\n<image href='/dev/zero'/>\n<use href='other.svg#a'/>\n"
                                 "<path clip-path='url(#c)' d='M0 0h90v90L?'/><clipPath id='c'><text/></clipPath>"))
                     .report.lines())
                .join('\n');
        for (const char* note : {"line 2, <text>: text", "line 3, <image>: a picture", "line 4, <use>",
                                 "line 5, <path>: a clip", "have a fault"})
            QVERIFY2(notes.contains(note), qPrintable(notes));
        QVERIFY(refusalOf(svgOf("<g>\n</rect>")).startsWith("line 3, column"));
    }

    void aValueThatIsNotUnderstoodIsOnlyNoted() {
        for (const char* attribute :
             {"x='left'", "transform='spin(3)'", "fill='reddish'", "style='stroke-width:fat'"}) {
            const ReadResult read = readScene(svgOf(QByteArray("<rect width='20' height='10' ") + attribute + "/>"));
            QVERIFY2(read.file.design.bodies.begin()->start.position == (Vec2{0.1F, -0.05F}), attribute);
            QVERIFY2(toQt(read.report.lines()).value(0).startsWith("line 2, <rect>"), attribute);
        }
    }

    void aBallFallsThroughTheSkyOntoWhatIsDrawn() {
        // The heights of the surfaces at x = 0.6 m.
        for (const auto& [name, surface] : {std::pair("sky", -1.6), {"wide-stroke", -1.35}, {"unseen-fill", -1.9}}) {
            Scene scene = readScene(fixture(name)).file.design;
            QVERIFY(!scene.world.isPlain());
            scene.bodies.add({.start = {{0.6F, -0.5F}}, .shapes = {Shape::circle(0.1F)}});
            Engine engine(scene);
            for (int step = 0; step < 60; ++step)
                QVERIFY(!engine.step());
            VERIFY_NEAR(engine.motionOf(scene.bodies.slotCount() - 1).position.y, surface + 0.1, 0.012);
        }
    }

    void onlyWhatFillsThePageBehindEverythingIsABackdrop() {
        const QByteArray ball = "<circle cx='50' cy='50' r='9'/>";
        const std::vector<std::pair<QByteArray, QString>> cases{
            {"<rect width='100%' height='100%' rx='20'/><path d='M-9-9H500V500H-9z'/>" + ball, "--#"},
            {"<rect width='400' height='400' stroke='red' stroke-width='9'/>" + ball, "-##"},
            {"<rect width='400' height='400'/>", "#"},
            {"<rect width='400' height='300'/>" + ball, "##"},
            {"<path fill-rule='evenodd' d='M0 0H400V400H0zM9 9h40v40H9z'/>" + ball, "##"},
            {ball + "<rect width='400' height='400'/>", "##"}};
        for (const auto& [content, solids] : cases) {
            QString found;
            for (const Body& body : Scene(readScene(svgOf(content)).file.design).bodies)
                found += filtersCollide(body.shapes.at(0), {}) ? '#' : '-';
            QCOMPARE(found, solids);
        }
    }

    void strokedAndClippedShapesStayPlainWhereTheyCan() {
        const Scene scene =
            readScene(svgOf("<clipPath id='c'><circle cx='200' cy='200' r='190'/></clipPath>"
                            "<g stroke='red' stroke-width='10' clip-path='url(#c)'><circle cx='200' cy='90' r='20'/>"
                            "<rect x='100' y='200' width='40' height='20'/>"
                            "<path d='M200 300h50' stroke-linecap='round'/></g>"))
                .file.design;
        QCOMPARE(scene.bodies.atSlot(0)->shapes.at(0).radius, 0.25F);
        QCOMPARE(scene.bodies.atSlot(1)->shapes.at(0).height, 0.3F);
        QCOMPARE(scene.bodies.atSlot(2)->shapes.at(0).type, ShapeType::Capsule);
    }

    void aSoftOrUnreadMaskKeepsItsShape() {
        for (const char* content : {"<rect width='99' height='99' fill='#555' opacity='.3'/>",
                                    "<rect width='99' height='99' fill='url(#g)'/>", "<g><image href='a.png'/></g>"}) {
            const Scene scene = readScene(svgOf(QByteArray("<linearGradient id='g'><stop/><stop offset='1' "
                                                           "stop-color='white'/></linearGradient><mask id='m'>") +
                                                content + "</mask><circle cx='50' cy='50' r='20' mask='url(#m)'/>"))
                                    .file.design;
            QVERIFY2(scene.bodies.size() == 1 && scene.bodies.begin()->shapes.at(0).radius == 0.2F, content);
        }
    }

    void aStrokeThatIsTooIntricateBecomesAChain() {
        QByteArray scribble;
        for (int i = 0; i < 2000; ++i)
            scribble += QByteArray::number(i * 7919 % 400) + ' ' + QByteArray::number(i * i % 397) + ' ';
        const ReadResult read =
            readScene(svgOf("<polyline fill='none' stroke='red' stroke-width='5' points='" + scribble + "'/>"));
        QCOMPARE(read.file.design.bodies.begin()->shapes.at(0).type, ShapeType::Chain);
        QVERIFY(toQt(read.report.lines()).value(0).contains("without its width"));
    }

    void refusesWhatIsPastItsLimits() {
        QByteArray bomb = "<defs><g id='g0'/>";
        for (int level = 1; level < 12; ++level)
            bomb += "<g id='g" + QByteArray::number(level) + "'>" +
                    ("<use href='#g" + QByteArray::number(level - 1) + "'/>").repeated(10) + "</g>";
        QByteArray scribble;
        for (int i = 0; i < 5000; ++i)
            scribble += QByteArray::number(i * 7919 % 400) + ' ' + QByteArray::number(i * i % 397) + ' ';
        const std::vector<std::pair<QByteArray, const char*>> cases{
            {bomb + "</defs><use href='#g11'/>", "repeats too much"},
            {"<g id='a'><use href='#a'/></g>", "refers to itself"},
            {"<mask id='a'><g mask='url(#a)'/></mask><g mask='url(#a)'/>", "refers to itself"},
            {"<style>a " + QByteArray("g ").repeated(20) + "{fill:red}</style>" + QByteArray("<g>").repeated(60) +
                 QByteArray("</g>").repeated(60),
             "too many rules"},
            {QByteArray("<g>").repeated(70), "64 deep"},
            {"<path d='M0 0" + QByteArray("h1v1").repeated(100'001) + "'/>", "200,000 points"},
            {"<polygon points='" + scribble + "'/>", "too many points or crossings"},
            {"<circle r='1' cx='1e12'/>", "edge of the world"}};
        for (const auto& [content, cause] : cases)
            QVERIFY2(refusalOf(svgOf(content)).contains(cause), cause);
    }
};

TOPPLE_TEST(SvgTest)
#include "svg_test.moc"
