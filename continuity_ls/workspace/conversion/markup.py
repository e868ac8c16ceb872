"""XML that may not be the writer's own."""

from xml.etree.ElementTree import Element, ParseError

from continuity_ls.workspace.errors import Unreadable


def parse_xml(text: str | bytes) -> Element:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        return ElementTree.fromstring(text)
    except DefusedXmlException as error:
        raise Unreadable("its XML declares entities, which could expand without limit") from error
    except (ParseError, LookupError, ValueError) as error:
        raise Unreadable(f"it is damaged ({error})") from error
