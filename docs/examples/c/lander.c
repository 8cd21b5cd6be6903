/* Lands the lunar lander of Topple's examples with a crude autopilot. Usage: lander 13-lunar-lander.topple.json */

#include <stdio.h>
#include <topple.h>

static double number(ToppleRun* run, const char* name) {
    ToppleValue value;
    topple_get(run, name, &value);
    return value.number;
}

int main(int argc, char** argv) {
    static char text[1 << 20];
    FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("name the scene file of the lunar lander\n", stderr);
        return 2;
    }
    ToppleRun* run = topple_load(text, fread(text, 1, sizeof text, file));
    fclose(file);

    bool isWell = run && topple_set(run, "lander.x", 8) && topple_set(run, "lander.vx", 0);
    size_t eventCount = 0;
    while (isWell && eventCount == 0) {
        isWell = topple_key(run, "Up", number(run, "lander.vy") < -1.5) && topple_step(run, 1);
        topple_events(run, &eventCount);
    }

    ToppleValue status;
    isWell = isWell && topple_step(run, 1) && topple_get(run, "status", &status);
    if (isWell)
        printf("%s after %.2f s, with %.0f%% of the fuel\n", status.text, number(run, "time"), number(run, "fuel"));
    else
        fprintf(stderr, "%s\n", topple_error());
    topple_free(run);
    return isWell ? 0 : 1;
}
