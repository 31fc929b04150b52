"""Handlers for the requests that upload and read the pictures of locations."""

from base64 import b64decode, b64encode

from headlong import limits
from headlong.protocol import requests, results
from headlong.protocol.errors import RequestError
from headlong.session.request_context import RequestContext
from headlong.storage.pictures import collect_images, parse_picture


def upload_picture(context: RequestContext, request: requests.UploadPictureRequest) -> results.UploadedPicture:
    try:
        picture = parse_picture(b64decode(request.data, validate=True))
    except ValueError as error:
        raise RequestError("not_a_picture") from error
    context.engine.store.pictures.add_pending([picture])
    return {"image": picture.image}


def read_picture(
    context: RequestContext, request: requests.PictureRequest | requests.ChasePictureRequest
) -> results.PicturePart:
    part_bytes = limits.PICTURE_PART_BYTES
    part = context.engine.store.pictures.read_slice(request.image, request.part * part_bytes, part_bytes)
    is_last = (request.part + 1) * part_bytes >= part.total_bytes
    return {"media_type": part.media_type, "data": b64encode(part.data).decode(), "last": is_last}


def read_chase_picture(context: RequestContext, request: requests.ChasePictureRequest) -> results.PicturePart:
    """To a player, a picture that only hidden locations have is indistinguishable from one that does not exist."""
    locations = context.open_chase(request).step.state.route.locations
    visible_locations = (location for location in locations if not location.is_hidden)
    if context.player is not None and request.image not in collect_images(visible_locations):
        raise RequestError("no_picture")
    return read_picture(context, request)
