"""Helpers for the tests of network access. They connect only to an address on which their own engine listens."""

import psutil
import pytest


def list_listening_addresses(engine):
    """Return the IP addresses on which the process of `engine` accepts connections."""
    sockets = psutil.Process(engine.process.pid).net_connections("tcp")
    return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}


def require_private_address(gm):
    """Return the first address that the engine offers for network access, or skip the test if there is none."""
    if not (interfaces := gm.request("interfaces")):
        pytest.skip("This computer has no private IPv4 address.")
    return interfaces[0]["address"]


def decode_qr_code(image):
    """Return the text of the QR code that the locator `image` displays, read from its pixels by ZXing."""
    import zxingcpp

    size = round(image.bounding_box()["width"])
    gray_pixels = image.evaluate(
        """async (image, size) => {
          await image.decode();
          const context = new OffscreenCanvas(size, size).getContext("2d");
          context.drawImage(image, 0, 0, size, size);
          const { data } = context.getImageData(0, 0, size, size);
          return data.filter((_, index) => index % 4 === 0).join();
        }""",
        size,
    )
    return zxingcpp.read_barcode(memoryview(bytes(map(int, gray_pixels.split(",")))).cast("B", (size, size))).text
