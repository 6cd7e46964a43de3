# Evennia ships no types. These are the parts of its objects that the game uses.

from typing import Any

class DefaultObject:
    @property
    def is_superuser(self) -> bool: ...
    id: int
    pk: int
    key: str
    dbref: str
    location: DefaultObject | None
    destination: DefaultObject | None
    contents: list[DefaultObject]
    exits: list[DefaultObject]
    db_account_id: int
    db_location_id: int | None
    db_destination_id: int | None
    has_account: int
    account: Any
    aliases: Any
    attributes: Any
    cmdset: Any
    db: Any
    locks: Any
    ndb: Any
    objects: Any
    permissions: Any
    scripts: Any
    sessions: Any
    tags: Any
    @property
    def nicks(self) -> Any: ...
    def access(
        self, accessing_obj: Any, access_type: str = ..., *args: Any, **options: Any
    ) -> bool: ...
    def contents_get(self, **options: Any) -> list[DefaultObject]: ...
    # What typeclasses.mixins adds to a body that has a sheet.
    needs_approval: bool
    lingers: bool
    def is_hidden(self) -> bool: ...
    def leave_the_grid(self) -> None: ...

    announce_move_from: Any
    announce_move_to: Any
    at_failed_traverse: Any
    at_look: Any
    at_object_delete: Any
    at_object_post_creation: Any
    at_post_move: Any
    at_post_puppet: Any
    at_post_unpuppet: Any
    at_pre_move: Any
    at_pre_unpuppet: Any
    at_rename: Any
    at_server_shutdown: Any
    at_traverse: Any
    delete: Any
    execute_cmd: Any
    filter_visible: Any
    get_display_characters: Any
    get_display_desc: Any
    get_display_name: Any
    get_numbered_name: Any
    get_search_result: Any
    move_to: Any
    msg: Any
    return_appearance: Any
    def search(self, typed: str, **where: Any) -> DefaultObject | None: ...

class DefaultCharacter(DefaultObject): ...
class DefaultRoom(DefaultObject): ...
class DefaultExit(DefaultObject): ...

class ObjectSessionHandler:
    _sessid_cache: list[int]
    def __init__(self, obj: DefaultObject) -> None: ...
    def all(self) -> Any: ...
