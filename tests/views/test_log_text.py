from headlong.views.log_text import iterate_detail_lines
from headlong.views.markdown import render_entry
from tests.support.chase_driver import ChaseDriver, create_prey, create_pursuer


def test_plain_text_marks_the_dice_and_markdown_lists_their_faces():
    driver = ChaseDriver(create_prey(rote=["athletics"]), create_pursuer()).declare_turn()
    entry = driver.roll_faces("Fox", 10, 8, 2, 3, 4).get_log()[-1]
    assert list(iterate_detail_lines(entry)) == ["3 dice: 10* 8* (2) 3 +4", "Fox gains 2 successes, now 2."]
    assert render_entry(entry, "en", is_undone=False).splitlines()[1:] == [
        "  - Wits + Athletics, 3 dice: 10 8 2 3 4",
        "  - Fox gains 2 successes, now 2.",
    ]
