#!/bin/sh
set -eu
curl --silent --fail --get --data-urlencode "city=$1" --header "Authorization: Bearer $WEATHER_API_KEY" \
  https://api.weather.example.com/v1/forecast
