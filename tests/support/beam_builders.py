"""A small invented conversation in BEAM's layout."""

EVENTS = ["Choosing the hive", "Ordering the queen", "Harvesting honey"]
QUESTIONS = "probing_questions/probing_questions.json"


def batch(number, date, first_id, *said):
    turns = []
    for index, text in enumerate(said):
        user = {"role": "user", "id": first_id + 2 * index, "index": f"{number},{index}"}
        user |= {"question_type": "main_question", "content": f"{text} ->-> {number},{index}"}
        turns.append([user, {"role": "assistant", "id": user["id"] + 1, "content": "Noted."}])
    turns[0][0]["time_anchor"] = date
    return {"batch_number": number, "time_anchor": None, "turns": turns}


def chat():
    return [
        batch(1, "March-15-2024", 0, "I chose a cedar hive.", "I keep 3 colonies."),
        batch(2, "April-05-2024", 4, "I ordered a queen from Ghent.", "I now keep 5 colonies."),
        batch(3, "July-20-2024", 8, "I harvested heather honey."),
    ]


def questions():
    return {
        "abstention": [
            {
                "question": "What does my smoker burn?",
                "ideal_response": "There is no information about the smoker.",
                "rubric": ["There is no information about the smoker"],
            }
        ],
        "event_ordering": [
            {
                "question": "In what order did I bring things up?",
                "answer": "The hive, the queen, the honey.",
                "source_chat_ids": [0, [4], [[8]]],
                "rubric": EVENTS,
            }
        ],
        "knowledge_update": [
            {
                "question": "How many colonies do I keep?",
                "answer": "Five.",
                "difficulty": "easy",
                "source_chat_ids": {"original_info": [2], "updated_info": [6]},
                "rubric": ["LLM response should state: 5 colonies"],
            }
        ],
        "summarization": [
            {
                "question": "Sum up my year.",
                "ideal_summary": "A cedar hive, a queen from Ghent, and heather honey.",
                "source_chat_ids": [],
                "rubric": [
                    f"LLM response should contain: {point}"
                    for point in ("cedar hive", "queen from Ghent", "heather honey", "5 colonies")
                ],
            }
        ],
    }


def write_conversation(project, folder="beam/chats/100K/1", said=None, asked=None):
    project.write(f"{folder}/{QUESTIONS}", questions() if asked is None else asked)
    project.write(f"{folder}/topic.json", {"title": "Bees"})
    return project.write(f"{folder}/chat.json", chat() if said is None else said).parent
