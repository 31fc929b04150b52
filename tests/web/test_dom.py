"""The DOM helpers of ui/core/dom.js, which need a real browser."""


def test_a_node_of_another_window_is_appended_as_a_node(gm):
    html = gm.page.evaluate(
        """async () => {
          const { createElement } = await import("/ui/core/dom.js");
          const frame = document.body.appendChild(document.createElement("iframe"));
          const paragraph = createElement("p", null, frame.contentDocument.createElement("b"));
          frame.remove();
          return paragraph.innerHTML;
        }"""
    )
    assert html == "<b></b>"
