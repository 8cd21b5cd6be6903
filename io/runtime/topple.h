/* Topple's runtime: it runs a scene file in your program. docs/runtime.md is its manual.

   A function that fails returns false or NULL, and topple_error() then says why. Text is UTF-8. Units are metres,
   seconds, kilograms and radians, with y up. What a function returns is the run's own memory, and lasts until the next
   call of that function on that run. One thread at a time may use a run. */

#ifndef TOPPLE_H
#define TOPPLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ToppleRun ToppleRun;

typedef struct TopplePose {
    uint32_t id;
    float x, y, angle;
} TopplePose;

typedef enum ToppleEventType {
    ToppleContact,  /* The bodies a and b began to touch. */
    ToppleSeparate, /* The bodies a and b ceased to touch. */
    ToppleSpawn,    /* The body a was made as a copy of the body b. */
    ToppleRemove,   /* The body a left the run. */
    ToppleBreak,    /* The joint a broke. */
    TopplePrint     /* The script a printed the text. */
} ToppleEventType;

typedef struct ToppleEvent {
    int64_t step;
    ToppleEventType type;
    uint32_t a, b;
    float impulse; /* The impulse of a contact, in N s. */
    bool sensor;   /* Whether a contact is a sensor's. */
    const char* text;
} ToppleEvent;

typedef enum ToppleValueType { ToppleNone, ToppleFlag, ToppleNumber, ToppleText } ToppleValueType;

typedef struct ToppleValue {
    ToppleValueType type;
    double number; /* A flag is 0 or 1. This is NaN for a text and for none. */
    const char* text;
} ToppleValue;

/* Says why the last call that failed on this thread did. */
const char* topple_error(void);

/* Takes the text of a scene file, and goes on from its moment. */
ToppleRun* topple_load(const char* text, size_t size);
void topple_free(ToppleRun* run);
/* Gives a line for each thing that loading repaired or could not resume exactly. */
const char* topple_warnings(ToppleRun* run);

/* Fails if the run halts, as after a script's error, and leaves it at its last good step. */
bool topple_step(ToppleRun* run, int64_t count);
/* Goes back to step 0, and lets go of all keys. What was set stays set. */
bool topple_reset(ToppleRun* run);

/* Keys have names such as "Up", "Space" and "A". */
bool topple_key(ToppleRun* run, const char* name, bool down);
/* The pointer does what the scene says that a drag does: grab, slingshot or nothing. Scripts can read it. */
bool topple_pointer(ToppleRun* run, double x, double y, bool down);
/* Takes the text of a play-through. The coming steps play it, until a reset or a new input. */
bool topple_play(ToppleRun* run, const char* lines);
/* Moves a slider to the number that it shows. A switch or a button is on for any number but 0. */
bool topple_control(ToppleRun* run, const char* name, double value);

/* Values have names such as "ball.speed", "gravity.y" and "score". "#12.x" is of the body with the id 12. */
bool topple_get(ToppleRun* run, const char* name, ToppleValue* value);
bool topple_set(ToppleRun* run, const char* name, double number);
bool topple_set_text(ToppleRun* run, const char* name, const char* text);

/* Gives the pose of every enabled body. */
const TopplePose* topple_poses(ToppleRun* run, size_t* count);
/* Gives the events of the last topple_step(), up to 100,000. */
const ToppleEvent* topple_events(ToppleRun* run, size_t* count);
/* Gives the JSON that `topple run` prints. */
const char* topple_report(ToppleRun* run);

/* Gives the text of a scene file with this moment, in which all keys and the pointer are let go. */
const char* topple_save(ToppleRun* run);
/* Replaces the run with that of a scene file. A file that is refused leaves the run as it was. */
bool topple_restore(ToppleRun* run, const char* text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
