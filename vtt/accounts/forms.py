from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password

from rules.options import PRESETS
from vtt.models import Account


class SignUpForm(forms.ModelForm):  # type: ignore[type-arg]
    password = forms.CharField(
        strip=False,
        max_length=200,
        validators=[validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    class Meta:
        model = Account
        fields = ("name",)
        widgets = {"name": forms.TextInput({"autocomplete": "username", "autofocus": True})}
        error_messages = {"name": {"unique": "That name is taken."}}

    def clean_name(self) -> str:
        name: str = Account.normalize_username(self.cleaned_data["name"])
        if Account.objects.filter(name__iexact=name).exists():
            raise forms.ValidationError("That name is taken.")
        return name

    def save(self, commit: bool = True) -> Any:
        self.instance.set_password(self.cleaned_data["password"])
        return super().save(commit)


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That name and password do not match."}


class CampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=60)
    preset = forms.ChoiceField(label="Rules", choices=list(PRESETS.items()), initial="house")
    expedition = forms.BooleanField(
        label="Play the whole expedition",
        required=False,
        initial=True,
        help_text="Weather, getting lost, food, loads, wages and upkeep. Each can be turned off later.",
    )


class JoinForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=40, widget=forms.TextInput({"autofocus": True}))

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())
