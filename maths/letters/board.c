#include "maths/letters/board.h"

// How many more letters the bag holds than the board. Fewer would make every board alike.
enum { BAG_SPARE = 64, NO_LETTER = LETTERS_ALPHABET };

typedef struct Positions {
    unsigned count;
    uint8_t list[LETTERS_MAX_TILES];
} Positions;

static void positions_add(Positions *positions, unsigned position) {
    positions->list[positions->count++] = (uint8_t)position;
}

static unsigned draw_letter(LetterBoard *board, unsigned except) {
    const uint32_t *shares = board->options->lexicon->shares;
    uint32_t bag = shape_size(&board->options->shape) + BAG_SPARE;
    uint32_t running[LETTERS_ALPHABET];
    uint32_t total = 0;
    for (unsigned letter = 0; letter < LETTERS_ALPHABET; letter++) {
        int32_t share = (int32_t)shares[letter];
        int32_t left =
            share * (int32_t)bag - LEXICON_SHARE_UNIT * (int32_t)board->letter_counts[letter];
        total += letter == except ? 0 : (uint32_t)(left > share ? left : share);
        running[letter] = total;
    }
    uint32_t ticket = isaac_below(&board->stream, total);
    unsigned picked = 0;
    for (unsigned letter = 0; letter < LETTERS_ALPHABET; letter++) {
        picked += running[letter] <= ticket;
    }
    return picked;
}

// Makes one of the candidates, if there are any, a special tile, and returns it.
static const Tile *draw_special(LetterBoard *board, const Positions *candidates, TileKind kind) {
    if (candidates->count == 0) {
        return NULL;
    }
    Tile *tile = &board->tiles[candidates->list[isaac_below(&board->stream, candidates->count)]];
    tile->kind = (uint8_t)kind;
    board->fires += kind == TILE_FIRE;
    return tile;
}

static void set_letter(LetterBoard *board, Tile *tile, unsigned letter) {
    tile->letter = (uint8_t)letter;
    tile->with_u = letter == LETTER_Q && board->options->qu;
    board->letter_counts[letter]++;
}

void board_start(LetterBoard *board, const LetterOptions *options) {
    *board = (LetterBoard){.options = options};
    isaac_seed(&board->stream, &options->seed);
    for (unsigned position = 0; position < shape_size(&options->shape); position++) {
        Tile *tile = &board->tiles[position];
        *tile = (Tile){.id = ++board->last_id, .kind = options->kinds[position]};
        board->fires += tile->kind == TILE_FIRE;
        set_letter(board, tile,
                   options->has_board ? options->board[position] : draw_letter(board, NO_LETTER));
    }
}

static void remove_tiles(LetterBoard *board, const uint8_t *positions, unsigned count,
                         LetterEvents *events) {
    if (events != NULL) {
        events_add(events, (LetterEvent){.kind = LETTERS_REMOVE,
                                         .removed = {events->removed_count, count}});
    }
    for (unsigned i = 0; i < count; i++) {
        Tile *tile = &board->tiles[positions[i]];
        if (events != NULL) {
            events->removed_ids[events->removed_count++] = tile->id;
        }
        board->letter_counts[tile->letter]--;
        board->fires -= tile->kind == TILE_FIRE;
        *tile = (Tile){0};
    }
}

// Returns the gaps, which are now at the tops of their columns.
static Positions close_columns(LetterBoard *board, LetterEvents *events) {
    const BoardShape *shape = &board->options->shape;
    Positions gaps = {0};
    for (unsigned col = 0; col < shape->cols; col++) {
        unsigned top = col * shape->rows;
        Tile *column = &board->tiles[top];
        unsigned drop = 0;
        for (unsigned row = shape->rows; row-- > 0;) {
            if (column[row].id == 0) {
                drop++;
            } else if (drop > 0) {
                events_add(events, (LetterEvent){LETTERS_FALL, column[row],
                                                 .place = {col, row, row + drop}});
                column[row + drop] = column[row];
                column[row] = (Tile){0};
            }
        }
        for (unsigned row = 0; row < drop; row++) {
            positions_add(&gaps, top + row);
        }
    }
    return gaps;
}

// A gap keeps the kind that was drawn for it.
static void fill_gaps(LetterBoard *board, const Positions *gaps, LetterEvents *events) {
    unsigned rows = board->options->shape.rows;
    for (unsigned i = 0; i < gaps->count; i++) {
        unsigned position = gaps->list[i];
        Tile *tile = &board->tiles[position];
        tile->id = ++board->last_id;
        set_letter(board, tile, draw_letter(board, NO_LETTER));
        events_add(events,
                   (LetterEvent){LETTERS_SPAWN, *tile,
                                 .place = {.col = position / rows, .row = position % rows}});
    }
}

// The gaps above row `depth` that are not yet promised to a special tile.
static Positions plain_gaps(const LetterBoard *board, const Positions *gaps, unsigned depth) {
    Positions found = {0};
    for (unsigned i = 0; i < gaps->count; i++) {
        unsigned position = gaps->list[i];
        if (position % board->options->shape.rows < depth &&
            board->tiles[position].kind == TILE_NORMAL) {
            positions_add(&found, position);
        }
    }
    return found;
}

void board_clear(LetterBoard *board, const uint8_t *path, unsigned length, Arrivals arrivals,
                 LetterEvents *events) {
    remove_tiles(board, path, length, events);
    Positions gaps = close_columns(board, events);
    if (isaac_below(&board->stream, LETTERS_ONE) < arrivals.fire_chance) {
        // Any lower, and a word down a whole column could end the game at once.
        Positions top_row = plain_gaps(board, &gaps, 1);
        draw_special(board, &top_row, TILE_FIRE);
    }
    if (arrivals.bonus != TILE_NORMAL) {
        Positions others = plain_gaps(board, &gaps, board->options->shape.rows);
        draw_special(board, &others, arrivals.bonus);
    }
    fill_gaps(board, &gaps, events);
}

void board_burn(LetterBoard *board, uint32_t last_id, LetterEvents *events) {
    const BoardShape *shape = &board->options->shape;
    Positions burnt = {0};
    for (unsigned below = 1; board->fires > 0 && below < shape_size(shape); below++) {
        Tile tile = board->tiles[below - 1];
        if (tile.kind == TILE_FIRE && tile.id <= last_id && below % shape->rows != 0 &&
            board->tiles[below].kind != TILE_FIRE) {
            events_add(events,
                       (LetterEvent){LETTERS_BURN, tile, .burned_id = board->tiles[below].id});
            positions_add(&burnt, below);
        }
    }
    if (burnt.count > 0) {
        remove_tiles(board, burnt.list, burnt.count, events);
        Positions gaps = close_columns(board, events);
        fill_gaps(board, &gaps, events);
    }
}

void board_reletter(LetterBoard *board, LetterEvents *events) {
    for (unsigned position = 0; position < shape_size(&board->options->shape); position++) {
        Tile *tile = &board->tiles[position];
        if (tile->kind == TILE_NORMAL) {
            board->letter_counts[tile->letter]--;
            set_letter(board, tile, draw_letter(board, tile->letter));
            events_add(events, (LetterEvent){.kind = LETTERS_RELETTER, .tile = *tile});
        }
    }
}

void board_ignite(LetterBoard *board, unsigned count, LetterEvents *events) {
    const BoardShape *shape = &board->options->shape;
    for (unsigned lit = 0; lit < count && board->fires < board->options->fire.most; lit++) {
        Positions normal = {0};
        Positions bonus = {0};
        for (unsigned top = 0; top < shape_size(shape); top += shape->rows) {
            if (board->tiles[top].kind != TILE_FIRE) {
                positions_add(board->tiles[top].kind == TILE_NORMAL ? &normal : &bonus, top);
            }
        }
        const Tile *tile = draw_special(board, normal.count > 0 ? &normal : &bonus, TILE_FIRE);
        if (tile == NULL) {
            return;
        }
        events_add(events, (LetterEvent){.kind = LETTERS_IGNITE, .tile = *tile});
    }
}

bool board_has_burnt_through(const LetterBoard *board) {
    const BoardShape *shape = &board->options->shape;
    for (unsigned bottom = shape->rows - 1; bottom < shape_size(shape); bottom += shape->rows) {
        if (board->tiles[bottom].kind == TILE_FIRE) {
            return true;
        }
    }
    return false;
}

const Tile *board_at(const LetterBoard *board, int col, int row) {
    const BoardShape *shape = &board->options->shape;
    if (col < 0 || row < 0 || (unsigned)col >= shape->cols || (unsigned)row >= shape->rows) {
        return NULL;
    }
    return &board->tiles[(unsigned)col * shape->rows + (unsigned)row];
}

int board_position_of(const LetterBoard *board, uint32_t id) {
    for (unsigned position = 0; position < shape_size(&board->options->shape); position++) {
        if (board->tiles[position].id == id) {
            return (int)position;
        }
    }
    return -1;
}
