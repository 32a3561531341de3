// Options and combinations that the engine cannot play are refused at load, by name.
#include <string.h>

#include "tests/support/games.h"
#include "tests/support/test.h"

typedef struct Parts {
    const char *grid, *symbol, *pays, *phase, *top; // NULL for the plain game's
    const char *complaint;
} Parts;

#define LINES "{'type':'lines','lines':[[0,0],[1,1]],'table':{'A':{'2':2}}}"
#define WAYS "{'type':'ways','table':{'A':{'2':2}}}"
#define STRIPS "'reels':'strips',"
#define WEIGHTS "'reels':'weights',"
#define NUDGE "'nudge':{'award':[1,1]},"
#define PRIZE "'values':[{'symbol':'A','kind':'prize','draw':[{'value':1,'weight':1}]}]"
#define HOLD "'holdAndWin':{'symbols':['A'],'count':2,'respins':3,'reels':'weights'}"
#define UNEVEN "'heights':[1,2]"
#define BUFFERS "'bufferAbove':1,'bufferBelow':1"
#define GROUP "{'name':'X','members':['A','B']}"
#define TALL "{'name':'X','height':2}"

static const Parts REFUSED[] = {
    {.grid = UNEVEN,
     .phase = STRIPS NUDGE "'multiplier':1",
     .complaint = "nudge: does not go with \"grid.heights\""},
    {.grid = UNEVEN,
     .phase = WEIGHTS "'cascade':{'direction':'left','refill':'weights'}",
     .complaint = "direction: does not go with \"grid.heights\""},
    {.grid = UNEVEN "," BUFFERS, .complaint = "does not go with buffers"},
    {.grid = UNEVEN, .pays = LINES, .complaint = "lines[1][0]"},
    {.grid = "'heights':[1,1]", .complaint = "no reel is as tall as"},
    {.grid = "'heights':[1,3]", .complaint = "heights[1]"},
    {.grid = BUFFERS,
     .phase = WEIGHTS "'heights':{'2':1}",
     .complaint = "does not go with buffers"},
    {.phase = STRIPS NUDGE "'heights':{'2':1}", .complaint = "nudge: does not go with \"heights\""},
    {.phase = WEIGHTS "'heights':{'3':1}", .complaint = "not a height of reel 1"},
    {.phase = WEIGHTS "'heights':[{'2':1}]", .complaint = "for each reel"},
    {.pays = LINES,
     .phase = WEIGHTS "'heights':{'2':1}",
     .complaint = "does not go with the \"lines\""},
    {.phase = WEIGHTS "'heights':{'2':1},'sticky':{'symbols':['A']}",
     .complaint = "heights: does not go with \"sticky\""},
    {.phase = WEIGHTS "'cascade':{'refill':'weights'},'sticky':{'symbols':['A']}",
     .complaint = "sticky: does not go with \"cascade\""},
    {.phase = STRIPS NUDGE "'sticky':{'symbols':['A']}",
     .complaint = "sticky: does not go with \"nudge\""},
    {.phase = STRIPS NUDGE "'expand':{'symbols':['A']}",
     .complaint = "expand: does not go with \"nudge\""},
    {.phase = STRIPS NUDGE "'mystery':{'symbol':'A','weights':{'B':1}}",
     .complaint = "mystery: does not go with \"nudge\""},
    {.phase = WEIGHTS "'mystery':{'symbol':'A','weights':{'A':1}}",
     .complaint = "cannot turn into itself"},
    {.phase = WEIGHTS "'expand':{'symbols':['A']}," PRIZE,
     .complaint = "does not go with \"expand\""},
    {.grid = BUFFERS,
     .symbol = TALL,
     .phase = WEIGHTS "'expand':{'symbols':['X']}",
     .complaint = "one cell high"},
    {.phase = WEIGHTS PRIZE "," HOLD ",'mystery':{'symbol':'B','weights':{'A':1}}",
     .complaint = "reels: does not go with \"mystery\""},
    {.phase = WEIGHTS HOLD, .complaint = "carries no prize"},
    {.phase =
         WEIGHTS PRIZE ",'holdAndWin':{'symbols':['A'],'count':2,'respins':3,'reels':'strips'}",
     .complaint = "name a reel set of weights"},
    {.phase = WEIGHTS HOLD
     ",'values':[{'symbol':'A','kind':'prize','paysFrom':2,'draw':[{'value':1,'weight':1}]}]",
     .complaint = "\"paysFrom\""},
    {.phase = WEIGHTS
     "'values':[{'symbol':'A','kind':'multiplier','draw':[{'value':2,'weight':1,'jackpot':'J'}]}]",
     .complaint = "jackpot: applies only"},
    {.phase = WEIGHTS "'featureSymbol':{'weights':{'A':1}}",
     .complaint = "exactly one \"lines\" rule"},
    {.pays = LINES,
     .phase = WEIGHTS "'featureSymbol':{'weights':{'B':1}}",
     .complaint = "has no row"},
    {.phase = WEIGHTS "'wheel':{'symbol':'A','count':2,'segments':[{'weight':1,'spins':2}]}",
     .complaint = "phase: missing"},
    {.phase = WEIGHTS "'wheel':{'symbol':'A','count':2,'segments':[{'weight':0}]}",
     .complaint = "nothing can be drawn"},
    {.phase = WEIGHTS "'pick':{'symbol':'A','count':2,'boxes':2,'picks':3,'prizes':[{'weight':1}]}",
     .complaint = "picks: 3 cannot be used"},
    {.phase =
         WEIGHTS "'pick':{'symbol':'A','count':2,'boxes':65,'picks':3,'prizes':[{'weight':1}]}",
     .complaint = "the limit is 64 boxes"},
    {.symbol = GROUP,
     .pays = "{'type':'ways','table':{'X':{'2':2}}}",
     .complaint = "only on \"lines\""},
    {.symbol = GROUP,
     .phase = WEIGHTS "'mystery':{'symbol':'A','weights':{'X':1}}",
     .complaint = "never lands"},
    {.symbol = GROUP,
     .phase = WEIGHTS "'triggers':[{'symbol':'X','spins':{'2':1},'phase':'base'}]",
     .complaint = "never lands"},
    {.symbol = "{'name':'X','members':['A','X']}", .complaint = "cannot be a member"},
    {.symbol = "{'name':'X','wild':true,'members':['A','B']}", .complaint = "wild: applies only"},
    {.top = "'activeLines':[1]", .complaint = "exactly one \"lines\" rule"},
    {.pays = LINES, .top = "'activeLines':[2,1]", .complaint = "rising order"},
    {.pays = LINES "," WAYS,
     .top = "'activeLines':[1]",
     .complaint = "does not go with the \"ways\""},
    {.pays = LINES ",{'type':'scatter','table':{'B':{'2':3}}}",
     .top = "'activeLines':[1]",
     .complaint = "make it a multiple of 2"},
    {.pays = LINES,
     .top = "'activeLines':[1],'modes':{'m':{'credits':3,'phase':'base'}}",
     .complaint = "\"m\" costs 3"},
    {.pays = LINES,
     .top = "'activeLines':[1]",
     .phase = WEIGHTS PRIZE,
     .complaint = "does not go with \"activeLines\""},
};

static const char *or_else(const char *text, const char *otherwise) {
    return text != NULL ? text : otherwise;
}

static GameFile *load_parts(const Parts *parts, GameReport *report) {
    Buffer json = {0};
    buffer_printf(&json,
                  "{'format':1,'id':'g','credits':2,'grid':{'cols':2,'rows':2,%s},"
                  "'symbols':[{'name':'A'},{'name':'B'},%s],'pays':[%s],"
                  "'reelSets':{'strips':{'strips':[['A','B','B'],['A','B','B']]},"
                  "'weights':{'weights':{'A':1,'B':9}}},'phases':{'base':{%s}},%s}",
                  or_else(parts->grid, "'bufferAbove':0"), or_else(parts->symbol, "{'name':'X'}"),
                  or_else(parts->pays, WAYS), or_else(parts->phase, "'reels':'weights'"),
                  or_else(parts->top, "'title':'G'"));
    GameFile *file = test_game_try(buffer_text(&json), report);
    buffer_free(&json);
    return file;
}

TEST(the_game_that_the_refusals_start_from_loads) {
    GameReport report = {0};
    GameFile *file = load_parts(&(Parts){.phase = WEIGHTS PRIZE "," HOLD}, &report);
    ck_assert_msg(file != NULL, "%s", buffer_text(&report.errors));
    game_file_free(file);
    game_report_free(&report);
}

TEST(each_is_refused_by_name) {
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++) {
        GameReport report = {0};
        GameFile *file = load_parts(&REFUSED[i], &report);
        ck_assert_msg(file == NULL &&
                          strstr(buffer_text(&report.errors), REFUSED[i].complaint) != NULL,
                      "case %zu: wanted \"%s\", got: %s", i, REFUSED[i].complaint,
                      buffer_text(&report.errors));
        game_report_free(&report);
    }
}
