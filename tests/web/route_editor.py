"""Helpers for the list of locations, in the set-up form and in the GM's Route dialog."""

from playwright.sync_api import expect


def get_location_row(container, number):
    return container.locator(".hl-route-row").nth(number - 1)


def drag_location(container, number, target_number):
    get_location_row(container, number).locator(".hl-handle").drag_to(get_location_row(container, target_number))


def upload_file(container, data, file_name="picture.png"):
    with container.page.expect_file_chooser() as chooser:
        container.get_by_role("button", name="Upload a picture").click()
    chooser.value.set_files({"name": file_name, "mimeType": "image/png", "buffer": data})


def expect_loaded_picture(container, width):
    """Wait until the first picture in `container` shows an image whose own width is `width` pixels."""
    expect(container.locator(".hl-picture").first).to_have_js_property("naturalWidth", width)
