"""The user's OpenAI-compatible endpoint."""

from __future__ import annotations

import os
from typing import NamedTuple
from urllib.parse import urlsplit

from skillx_lint.core.errors import SkillxError
from skillx_lint.llm import prompt

_DEFAULT_TIMEOUT = "180"


class Reply(NamedTuple):
    # Empty where the model refused, or was cut off.
    text: str
    tokens: int


class Endpoint:
    def __init__(self) -> None:
        self.model = os.environ.get("SKILLX_LLM_MODEL", "")
        address = os.environ.get("SKILLX_LLM_BASE_URL", "")
        timeout = os.environ.get("SKILLX_LLM_TIMEOUT", _DEFAULT_TIMEOUT)
        if not self.model or not address.lower().startswith(("http://", "https://")):
            raise SkillxError(
                "--llm needs SKILLX_LLM_MODEL and SKILLX_LLM_BASE_URL (such as http://localhost:11434/v1), "
                "and SKILLX_LLM_API_KEY if the endpoint takes a key"
            )
        if not timeout.isdecimal():
            raise SkillxError("SKILLX_LLM_TIMEOUT must be a whole number of seconds")
        try:
            import openai
        except ImportError:
            raise SkillxError("--llm needs the extra `llm`: in skillx's clone, run pip install '.[llm]'") from None
        self.host = urlsplit(address).hostname or ""
        # By default the library adds the user's OpenAI key and account, which are not meant for this endpoint.
        self._key = os.environ.get("SKILLX_LLM_API_KEY") or "none"
        for name in [name for name in os.environ if name.startswith("OPENAI_")]:
            del os.environ[name]
        self._client = openai.OpenAI(base_url=address, api_key=self._key, timeout=int(timeout))

    def ask(self, message: str) -> Reply:
        """The library retries what is worth retrying. What still fails ends the command."""
        import openai

        try:
            completion = self._client.chat.completions.create(
                model=self.model,
                messages=[{"role": "system", "content": prompt.SYSTEM}, {"role": "user", "content": message}],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "review", "strict": True, "schema": prompt.ANSWER_SCHEMA},
                },
            )
            choice = completion.choices[0]
            is_whole = choice.finish_reason not in ("length", "content_filter")
            tokens = int(completion.usage.total_tokens or 0) if completion.usage else 0
            return Reply(str(choice.message.content or "") if is_whole else "", tokens)
        except openai.OpenAIError as error:
            cause = " ".join(str(error).replace(self._key, "***").split())[:300]
            raise SkillxError(f"no answer from {self.model} at {self.host}: {cause}") from None
        except (AttributeError, LookupError, TypeError, ValueError):  # The library does not check a body's shape.
            raise SkillxError(f"{self.host} did not send a chat completion; check SKILLX_LLM_BASE_URL") from None
