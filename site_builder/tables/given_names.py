"""Common first names, which give away a column of people whatever its header says.

Those that are also usual groups, such as May, Rose, Virginia and Jordan, are not listed.
"""

import re
import unicodedata
from collections.abc import Collection

_NAMES = """
aaron abdul abigail adam aditya adrian agnieszka ahmad ahmed aisha akira alan albert alberto alejandro alessandro alex
alexander alexandra alexei ali alice alicia alison amanda amelia amina amir amit amy ana ananya anastasia anders andre
andrea andreas andrei andrew andy angela anil anita anja ann anna anne anthony antoine antonio arjun arthur ashley ava
ayse barbara ben benjamin beth betty bill bob brandon brian bruno camila camille carl carla carlos carmen carol
caroline catherine charles charlie charlotte chen chiara chloe chris christian christina christine christopher claire
clara claudia connor cynthia dan daniel daniela dave david deborah deepak dennis diana diego dmitri donald donna dylan
eduardo edward elena eli elias elijah elisa elizabeth ella ellen emil emily emma eric erik erin ethan eva eve evelyn
fatima felix fernando finn fiona francesca francesco francisco frank fred gabriel gabriela gary george giovanni giulia
giuseppe grace greg hana hannah hans harry haruto hassan heather helen helena henry hiroshi hugo hussein ian ibrahim
ida igor imran ines ingrid irina isaac isabel isabella ivan jack jacob jake james jamie jane janet jason javier
jean jeff jennifer jenny jens jessica jill jim jin jing joan joanna joao joe johan johanna johannes john jon jonas
jonathan jorge jose joseph josh joshua juan judy julia julian julie justin kai karen karl kate katharina katherine
katie kelly ken kenji kevin kim kofi kwame kyle lars laura lauren layla lea leah lee lena leon liam linda ling
lisa liz logan louis louise luca lucas lucia lucy luis lukas luke manuel marc marco marcus margaret maria marie mario
marta martha martin mary maryam mason mateo matt matteo matthew maya megan mehmet mei melissa mia michael
michelle miguel mike ming mohamed mohammad mohammed monica muhammad mustafa nadia nancy natalia natalie natasha nathan
neha nicholas nick nicolas nicole nils nina noah nora olga oliver olivia omar oscar owen pablo paolo patricia patrick
paul paula pedro peter petra philip pierre piotr pooja priya rachel rafael rahul raj ravi rebecca ricardo richard rob
robert roberto rohan ruth ryan sabine sakura sally sam samantha samuel sandra sanjay sara sarah scott sean sebastian
sergei sergio sharon simon sofia sophia sophie stefan stephanie stephen steve steven sue susan sven takashi tanya
teresa thomas tim timothy tina tobias tom tomas tony tyler valentina vanessa victor vikram vincent wei william xin yan
yasmin ying yuki yusuf zach zainab zoe
"""
GIVEN_NAMES = frozenset(_NAMES.split())


def share_of_people(texts: Collection[str]) -> float:
    """The share of these folded texts that start with a first name, or have one after a comma."""
    plain = (unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode() for text in texts)
    people = sum(not GIVEN_NAMES.isdisjoint(re.findall(r"(?:^|, ?)([a-z]+)", text)) for text in plain)
    return people / max(len(texts), 1)
