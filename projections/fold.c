#include "projections/fold.h"

#include "core/checker.h"

enum status projection_fold(struct projection *projection, const struct game_log *log,
                            const struct fold_plan *plan, struct error *error)
{
    (void)plan;
    for (int view = 0; view < VIEW_COUNT; view++)
        projection->rows[view].view = &views[view];
    struct checker checker = {0};
    enum status status = checker_resume(&checker, log, error);
    projection->ended = checker.board.ended;
    checker_free(&checker);
    return status;
}

void projection_free(struct projection *projection)
{
    for (int view = 0; view < VIEW_COUNT; view++)
        rows_free(&projection->rows[view]);
}
