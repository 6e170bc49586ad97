FROM python:3.11-slim
WORKDIR /app
COPY requirements/run.txt requirements/
RUN pip install --no-cache-dir -r requirements/run.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . && useradd rushlight && install -d -o rushlight -m 700 /data
USER rushlight
ENV RUSHLIGHT_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["rushlight", "serve", "--host", "0.0.0.0"]
