"""`serve`: the players' pages, with no window."""

from contextlib import closing, suppress

import click

from tools.cli.arguments import file_argument, json_option, open_and_warn
from tools.cli.output import print_json
from tools.cli.terminal import print_message, print_result


@click.command()
@file_argument
@click.option("--host", metavar="H", help="The address to listen on, if not all of this computer's.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="P", help="0 takes any that is free.")
@json_option
def serve(file: str, host: str | None, port: int | None, as_json: bool) -> None:
    """Serve the players' pages on a network that you trust. The computer plays the rest."""
    from game.phones.serving import Serving

    session = open_and_warn(file)
    serving = Serving(session, host, port)
    with closing(serving.phones) as phones, suppress(KeyboardInterrupt):
        watch = phones.url(serving.seats.links.watch)
        if as_json:
            print_json({"watch": watch, "seats": serving.seat_urls})
        else:
            for name, url in (*serving.seat_urls.items(), ("To watch", watch)):
                print_result(f"{name}: {url}")
            print_message("Give each player their own link. Ctrl+C stops.")
        saved = session.path
        while True:
            serving.step()
            if notice := session.autosave.take_notice():
                print_message(notice)
            if session.path != saved:
                print_message(f"Saving as {(saved := session.path)}")
